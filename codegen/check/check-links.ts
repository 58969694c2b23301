// Decides what happens to the rows on each link, between the node that gives them and the node that takes them.

import { ascending, type SortKey } from '../../model/order.ts';
import type { GraphLink, Report } from '../resolve/graph.ts';
import { isSequential, knownColumns, type ResolvedJob } from '../resolve/resolve.ts';
import { checkLinkSettings } from './link-settings.ts';

export interface LinkPlan {
  readonly sort?: { readonly keys: readonly SortKey[]; readonly inserted: boolean };
  /** The order that the receiving node relies on. Empty if it needs none. */
  readonly neededOrder: readonly SortKey[];
}

export function checkLinks(resolved: ResolvedJob, report: Report): Map<GraphLink, LinkPlan> {
  const plans = new Map<GraphLink, LinkPlan>();
  for (const link of resolved.graph.links) {
    const columns = knownColumns(resolved, link);
    const behaviour = resolved.results.get(link.to.node)?.behaviour;
    if (!columns || !behaviour || !checkLinkSettings(link, columns, isSequential(resolved, link.to.node), report))
      continue;
    const keys = (behaviour.requires ?? []).flatMap((requirement) => {
      if (requirement.kind === 'groups') return requirement.sorted ? requirement.keys : [];
      if (requirement.kind !== 'pairs' || requirement.by !== 'merge') return [];
      return requirement.sides.find((side) => side.link === link.name)?.keys.filter((key) => key !== undefined) ?? [];
    });
    const neededOrder = ascending(keys);
    const inserts = keys.length > 0 && (resolved.job.parallel?.sorts ?? 'insert') === 'insert';
    const own = link.source.sort && { keys: link.source.sort, inserted: false };
    plans.set(link, { neededOrder, sort: own ?? (inserts ? { keys: neededOrder, inserted: true } : undefined) });
  }
  return plans;
}
