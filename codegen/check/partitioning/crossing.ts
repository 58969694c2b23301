// Takes a link's rows through its route and its sort.

import type { Job } from '../../../model/job.ts';
import { ascending, type SortKey } from '../../../model/order.ts';
import type { Groups, Requirement } from '../../../model/requirement.ts';
import type { LinkSort, Route } from '../../../model/route.ts';
import type { Column } from '../../../model/values/column.ts';
import { afterLinkSort, afterRoute } from './after-route.ts';
import { toOrder, type Flow } from './flow.ts';
import type { Inlet } from './inlet.ts';
import { isSortedOn, leadingGroupOrder } from './satisfies.ts';

export interface NeededOrder {
  /** As the node will verify them. */
  readonly keys: readonly SortKey[];
  /** If the job says so, the node does not verify them, and takes each run of equal keys for a group. */
  readonly mayBeTrusted?: boolean;
  /** Rows that differ in the last keys are still of one group, so the order cannot be cut between them. */
  readonly ordersWithinGroups?: boolean;
  readonly isGiven: boolean;
}

/** All that is known of a link. */
export interface Crossing extends Inlet {
  readonly route: Route;
  /** The flow between the route and the sort. */
  readonly routed: Flow;
  readonly sort?: LinkSort;
  /** The flow that the node gets. */
  readonly arriving: Flow;
  readonly neededOrder?: NeededOrder;
}

export function cross(inlet: Inlet, route: Route, requires: readonly Requirement[], job: Job): Crossing {
  const routed = afterRoute(inlet, route);
  const before = neededOrderOf(inlet, routed, requires);
  const inserts = before?.isGiven === false && (job.parallel?.sorts ?? 'insert') === 'insert';
  const own = inlet.settings.sort;
  const sort = own ? { keys: own, inserted: false } : inserts ? { keys: before.keys, inserted: true } : undefined;
  if (sort === undefined) return { ...inlet, route, routed, arriving: routed, neededOrder: before };
  const arriving = afterLinkSort(routed, toOrder(sort.keys, inlet.columns));
  return { ...inlet, route, routed, sort, arriving, neededOrder: neededOrderOf(inlet, arriving, requires) };
}

function neededOrderOf(
  { name, columns }: Inlet,
  flow: Flow,
  requires: readonly Requirement[],
): NeededOrder | undefined {
  const exactly = (keys: readonly SortKey[]) => ({ keys, isGiven: isSortedOn(flow, toOrder(keys, columns)) });
  for (const requirement of requires) {
    if (requirement.kind === 'groups' && requirement.sorted && requirement.link === name)
      return groupOrder(requirement, flow, columns);
    if (requirement.kind === 'sorted' && requirement.link === name) return exactly(requirement.keys);
    const side =
      requirement.kind === 'pairs' && requirement.by === 'merge' && requirement.sides.find(({ link }) => link === name);
    if (side) return exactly(ascending(side.keys.filter((key) => key !== null)));
  }
  return undefined;
}

/** Any order and direction of the group keys will do. */
function groupOrder({ keys, within }: Groups, flow: Flow, columns: readonly Column[]): NeededOrder {
  const inner = within ?? [];
  const leading = leadingGroupOrder(flow, keys);
  const isGiven = leading !== undefined && isSortedOn(flow, toOrder([...leading, ...inner], columns));
  return {
    keys: [...(isGiven ? leading : ascending(keys)), ...inner],
    mayBeTrusted: within === undefined,
    ordersWithinGroups: inner.length > 0,
    isGiven,
  };
}
