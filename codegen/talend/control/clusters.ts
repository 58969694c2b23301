// The subjobs of ours that stand for one part of a Talend job.

import { addNode, linkedPairs, nodesOf, type Draft, type Hoisted } from '../draft.ts';
import { mentions } from '../names.ts';
import { linkedGroups } from '../reach.ts';

/** Linked nodes, which will be one subjob, in the order in which they were added. */
export type Cluster = readonly [first: string, ...others: string[]];

/** In the order of their first nodes, except that one waits for those that trigger it. */
export function clustersOf(draft: Draft, origins: readonly string[]): Cluster[] {
  const names = origins.flatMap((origin) => nodesOf(draft, origin));
  const clusters = linkedGroups(names, linkedPairs(draft)).map(([first = '', ...others]): Cluster => [
    first,
    ...names.filter((name) => others.includes(name)),
  ]);
  const ordered = new Set<Cluster>();
  const entered = new Set<Cluster>();
  function add(cluster: Cluster): void {
    if (entered.has(cluster)) return;
    entered.add(cluster);
    const leads = draft.triggers.filter(({ to }) => cluster.includes(to));
    for (const other of clusters) if (leads.some(({ from }) => other.includes(from))) add(other);
    ordered.add(cluster);
  }
  clusters.forEach(add);
  return [...ordered];
}

/** The values of one node cannot read each other, so one that reads an earlier one starts another node. */
export function hoistingClusters(draft: Draft, origins: readonly string[]): Cluster[] {
  const wanted = new Map<string, Hoisted>();
  for (const one of draft.hoisted)
    if (origins.includes(one.origin) && !wanted.has(one.variable)) wanted.set(one.variable, one);
  const batches: [Hoisted, ...Hoisted[]][] = [];
  for (const one of wanted.values()) {
    const batch = batches.at(-1);
    if (batch?.every(({ variable }) => !mentions(one.code, variable))) batch.push(one);
    else batches.push([one]);
  }
  return batches.map((batch) => {
    const [{ origin }] = batch;
    const values = batch.map(({ variable, code }) => ({ variable, value: code }));
    return [addNode(draft, `${origin}_values`, { component: 'set-variables', values }, origin)];
  });
}
