// Groups linked nodes into subjobs, and puts those in running order.

import { namesOf } from '../../model/column-types.ts';
import { diagnostic } from '../../model/diagnostic.ts';
import type { Job } from '../../model/job.ts';
import { suggest } from '../../model/suggest.ts';
import type { Graph, Report } from './graph.ts';
import { nest, type GraphSubjob } from './nesting.ts';
import { describeCycle, inDependencyOrder } from './ordering.ts';

export type { GraphSubjob };

export function findSubjobs(job: Job, graph: Graph, report: Report): GraphSubjob[] {
  const subjobOf = groupNodes(graph);
  for (const [at, trigger] of (job.triggers ?? []).entries()) {
    const fault = (message: string) =>
      report(
        diagnostic('invalid-job', `The trigger from \`${trigger.from}\` to \`${trigger.to}\` ${message}`, {
          path: ['triggers', at],
        }),
      );
    const [from, to] = [trigger.from, trigger.to].map((name) => {
      if (!subjobOf.has(name)) fault(`names \`${name}\`, which is no node.${suggest(name, namesOf(graph.nodes))}`);
      return subjobOf.get(name);
    });
    if (from && from === to) fault('stays inside one subjob. A trigger starts one subjob when another has ended.');
    else if (from) to?.triggers.push({ from, on: trigger.on, source: trigger });
  }

  const subjobs = [...new Set(subjobOf.values())];
  const { ordered, cycle } = inDependencyOrder(subjobs, ({ triggers }) => triggers.map(({ from }) => from));
  if (cycle === undefined) return nest(ordered, report);
  report(
    diagnostic('invalid-job', `The triggers form a cycle: ${describeCycle(namesOf(cycle))}.`, { path: ['triggers'] }),
  );
  return subjobs;
}

function groupNodes({ nodes }: Graph): Map<string, GraphSubjob> {
  const subjobOf = new Map<string, GraphSubjob>();
  for (const first of nodes) {
    if (subjobOf.has(first.name)) continue;
    const reached = new Set([first]);
    for (const { incoming, outgoing } of reached) {
      for (const { from, to } of [...incoming, ...outgoing]) reached.add(from.node).add(to.node);
    }
    const subjob = { name: first.name, nodes: nodes.filter((node) => reached.has(node)), triggers: [] };
    for (const { name } of reached) subjobOf.set(name, subjob);
  }
  return subjobOf;
}
