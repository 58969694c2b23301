// One pass over the graph gives both auto's choices and the findings. It does not depend on the partition count.

import type { Job } from '../../../model/job.ts';
import type { GraphLink, GraphNode } from '../../resolve/graph.ts';
import { behaviourOf, isSequential, knownColumns, type ResolvedJob } from '../../resolve/resolve.ts';
import { collectorFor, partitionersFor } from './auto.ts';
import { cross, type Crossing } from './crossing.ts';
import { linkFindings, provisionFindings, requirementFindings, type Finding } from './findings.ts';
import type { Flow } from './flow.ts';
import { inletNamed, type Inlet } from './inlet.ts';
import { provide } from './provide.ts';

export interface Pass {
  readonly crossings: ReadonlyMap<string, Crossing>;
  readonly findings: readonly Finding[];
}

/**
 * `nodes` are in flow order, and have no errors in or before them. The settings of links and of `parallel` come from
 * `job`, which may be the resolved job with a fix applied.
 */
export function runPass(resolved: ResolvedJob, nodes: readonly GraphNode[], job: Job): Pass {
  const crossings = new Map<string, Crossing>();
  const findings: Finding[] = [];
  const provided = new Map<GraphLink, Flow>();

  function inletOf(link: GraphLink): Inlet {
    const [flow, columns] = [provided.get(link), knownColumns(resolved, link)];
    if (flow === undefined || columns === undefined) throw new TypeError(`${link.name} has errors`);
    const settings = job.links?.[link.name] ?? link.source;
    return { name: link.name, settings, columns, flow, fromSequential: isSequential(resolved, link.from.node) };
  }

  for (const node of nodes) {
    const { requires = [], provides, outputs } = behaviourOf(resolved, node);
    const inlets = node.incoming.map(inletOf);
    const mayInsert = job.parallel?.insertPartitioning ?? true;
    const partitioners = isSequential(resolved, node) ? undefined : partitionersFor(inlets, requires, mayInsert);
    const crossed = inlets.map((inlet) =>
      cross(inlet, partitioners?.get(inlet.name) ?? collectorFor(inlet), requires, job),
    );
    for (const crossing of crossed) crossings.set(crossing.name, crossing);

    const unmet = requires.flatMap((requirement) => requirementFindings(node.name, requirement, crossed));
    findings.push(...unmet, ...crossed.flatMap((crossing) => linkFindings(node.name, crossing)));
    // Copies are reported where they first go wrong. From there on they are ordinary rows, too many of them.
    const isSpoilt = unmet.some(({ code }) => code === 'entire-duplicates');

    for (const [port, provision] of Object.entries(provides)) {
      const columns = outputs[port] ?? [];
      const flow = provide(provision, node.name, columns, (link) => inletNamed(crossed, link).arriving);
      findings.push(...provisionFindings(node.name, provision, columns, crossed));
      for (const link of node.outgoing) {
        if (link.from.port.name === port)
          provided.set(link, isSpoilt && flow.spread === 'copies' ? { ...flow, spread: 'many' } : flow);
      }
    }
  }
  return { crossings, findings };
}
