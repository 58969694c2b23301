// Where every link is on auto, nothing can observe in which partition a row lies. On large input the partitions then work
// as a pool, and take faster ways to the same bytes. This finds the places at which they may.

import type { Job } from '../../model/job.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { Crossing } from '../check/partitioning/crossing.ts';
import { linksOutOf, type GraphLink, type GraphNode } from '../resolve/graph.ts';
import { behaviourOf, isSequential, type ResolvedJob } from '../resolve/resolve.ts';

export interface Pooling {
  /** Readers whose files all partitions parse. */
  readonly inParts: ReadonlySet<GraphNode>;
  /** Nodes that take rows wherever they lie, since all partitions sort them together. */
  readonly sortTogether: ReadonlySet<GraphNode>;
}

type CrossingOf = (link: GraphLink) => Crossing;

export function namesMethod({ route }: Crossing): boolean {
  return route.kind !== 'direct' && !route.inserted;
}

/** Undefined if the subjob cannot be pooled. `nodes` are in flow order. */
export function planPooling(
  resolved: ResolvedJob,
  nodes: readonly GraphNode[],
  crossingOf: CrossingOf,
): Pooling | undefined {
  const crossings = nodes.flatMap(({ incoming }) => incoming.map(crossingOf));
  if (!leavesAllToAuto(resolved.job) || crossings.some(namesMethod)) return undefined;
  const sortTogether = new Set<GraphNode>();
  /** Nodes whose rows a later node takes as they lie, because they are placed by its keys. */
  const reliedOn = new Set<GraphNode>();

  function reliesOnPlacing(link: GraphLink): boolean {
    const { route } = crossingOf(link);
    const { node } = link.to;
    if (route.kind !== 'partition' || route.method !== 'same' || sortTogether.has(node)) return false;
    return reliedOn.has(node) || placedRequirements(resolved, node, crossingOf).length > 0;
  }

  for (const node of nodes.toReversed()) {
    if (node.outgoing.some(reliesOnPlacing)) reliedOn.add(node);
    else if (!isSequential(resolved, node) && canSortTogether(resolved, node, crossingOf)) sortTogether.add(node);
  }
  const takesAnyRows = (link: GraphLink) => {
    const { route } = crossingOf(link);
    return route.kind === 'partition' && (route.method === 'round-robin' || route.method === 'hash');
  };
  const inParts = nodes.filter((node) => {
    const links = linksOutOf(node, 'out');
    return behaviourOf(resolved, node).inPool === 'reads-parts' && links.length > 0 && links.every(takesAnyRows);
  });
  return { inParts: new Set(inParts), sortTogether };
}

/** Whether a link's partitioner may leave the rows where they are. */
export function staysInPool({ inParts, sortTogether }: Pooling, { from, to }: GraphLink, { route }: Crossing): boolean {
  const isSpread = inParts.has(from.node) && from.port.name === 'out';
  return sortTogether.has(to.node) || (isSpread && route.kind === 'partition' && route.method === 'round-robin');
}

function leavesAllToAuto({ parallel: { insertPartitioning = true, sorts = 'insert' } = {} }: Job): boolean {
  return insertPartitioning && sorts === 'insert';
}

/** What the node needs of where its rows lie. A pair with a side that every partition has needs nothing. */
function placedRequirements(resolved: ResolvedJob, node: GraphNode, crossingOf: CrossingOf): Requirement[] {
  const copied = node.incoming.filter((link) => crossingOf(link).arriving.spread === 'copies').map(({ name }) => name);
  return (behaviourOf(resolved, node).requires ?? []).filter(
    (need) =>
      need.kind === 'groups' || (need.kind === 'pairs' && !need.sides.some(({ link }) => copied.includes(link))),
  );
}

/** It sorts by itself, or each of its links has a sort on just the keys that must stay together. */
function canSortTogether(resolved: ResolvedJob, node: GraphNode, crossingOf: CrossingOf): boolean {
  if (behaviourOf(resolved, node).inPool === 'sorts') return node.incoming.every((link) => !crossingOf(link).sort);
  const isSortedForIt = ({ sort, neededOrder }: Crossing) =>
    sort?.inserted === true && sort.keys.length === neededOrder?.keys.length && !neededOrder.ordersWithinGroups;
  return node.incoming.length > 0 && node.incoming.map(crossingOf).every(isSortedForIt);
}
