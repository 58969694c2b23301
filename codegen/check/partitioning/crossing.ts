// Takes a link's rows through its route and its sort.

import type { Job } from '../../../model/job.ts';
import { ascending, type SortKey } from '../../../model/order.ts';
import type { Requirement } from '../../../model/requirement.ts';
import type { LinkSort, Route } from '../../../model/route.ts';
import { afterLinkSort, afterRoute } from './after-route.ts';
import { toOrder, type Flow } from './flow.ts';
import type { Inlet } from './inlet.ts';
import { isSortedOn, leadingGroupOrder } from './satisfies.ts';

export interface NeededOrder {
  /** As the node will verify them. */
  readonly keys: readonly SortKey[];
  /** Any order and direction of the keys would do. */
  readonly forGroups: boolean;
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
  for (const requirement of requires) {
    if (requirement.kind === 'groups' && requirement.sorted && requirement.link === name) {
      const leading = leadingGroupOrder(flow, requirement.keys);
      return { keys: leading ?? ascending(requirement.keys), forGroups: true, isGiven: leading !== undefined };
    }
    const side =
      requirement.kind === 'pairs' && requirement.by === 'merge' && requirement.sides.find(({ link }) => link === name);
    if (side) {
      const keys = ascending(side.keys.filter((key) => key !== null));
      return { keys, forGroups: false, isGiven: isSortedOn(flow, toOrder(keys, columns)) };
    }
  }
  return undefined;
}
