// The first phase: from a job to a graph with the columns of every link. It goes as far as an unfinished job allows.

import type { Behaviour } from '../../components-lib/component.ts';
import { namesOf } from '../../model/column-types.ts';
import { diagnostic } from '../../model/diagnostic.ts';
import type { JobProject } from '../../model/job-project.ts';
import type { Job } from '../../model/job.ts';
import type { Column } from '../../model/values/column.ts';
import { warnOfSharedState } from '../check/expressions/state/stateful-nodes.ts';
import { compileConditions, type Conditions } from './conditions.ts';
import { checkContext } from './context.ts';
import { buildGraph, type Graph, type GraphLink, type GraphNode, type Report } from './graph.ts';
import { describeCycle, inDependencyOrder } from './ordering.ts';
import { resolveNode, type NodeResult } from './resolve-node.ts';
import { findSubjobs, type GraphSubjob } from './subjobs.ts';
import { checkWrittenFiles } from './written-files.ts';

export interface ResolvedJob {
  readonly job: Job;
  readonly project?: JobProject;
  readonly graph: Graph;
  /** Each node after those that feed it. */
  readonly flowOrder: readonly GraphNode[];
  /** In running order. */
  readonly subjobs: readonly GraphSubjob[];
  readonly conditions: Conditions;
  readonly results: ReadonlyMap<GraphNode, NodeResult>;
}

export function resolveJob(job: Job, report: Report, project?: JobProject): ResolvedJob {
  checkContext(job, report);
  const graph = buildGraph(job, report, project);
  if (graph.nodes.length === 0) report(diagnostic('invalid-job', 'The job has no nodes. Start with a reader.'));

  const { ordered, cycle } = inDependencyOrder(graph.nodes, ({ incoming, recalls }) => [
    ...incoming.map(({ from }) => from.node),
    ...(recalls ? [recalls] : []),
  ]);
  if (cycle) {
    const message = `The links form a cycle: ${describeCycle(namesOf(cycle))}. Rows can flow only one way.`;
    report(diagnostic('invalid-job', message, { node: cycle[0]?.name }));
  }

  const results = new Map<GraphNode, NodeResult>();
  const subjobs = findSubjobs(job, graph, report);
  const conditions = compileConditions(job, report, project);
  const resolved = { job, project, graph, flowOrder: ordered, subjobs, conditions, results };
  for (const node of new Set([...ordered, ...graph.nodes])) {
    results.set(
      node,
      resolveNode(job, node, (link) => knownColumns(resolved, link), report, project),
    );
  }
  warnOfSharedState(resolved.subjobs, (node) => results.get(node)?.state, report);
  for (const subjob of subjobs) checkWrittenFiles(subjob, (node) => results.get(node)?.behaviour?.writes, report);
  return resolved;
}

export function knownColumns({ results }: ResolvedJob, { from }: GraphLink): readonly Column[] | undefined {
  return results.get(from.node)?.behaviour?.outputs[from.port.name];
}

/** For the later phases, which see only nodes that have no errors. */
export function behaviourOf({ results }: ResolvedJob, node: GraphNode): Behaviour {
  const behaviour = results.get(node)?.behaviour;
  if (behaviour === undefined) throw new TypeError(`${node.name} has errors`);
  return behaviour;
}

export function isSequential(resolved: ResolvedJob, node: GraphNode): boolean {
  return node.source.sequential === true || behaviourOf(resolved, node).sequential === true;
}
