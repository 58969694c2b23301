// The job that a preview or the debugger runs in place of the user's. A probe is a further link from a port, into a
// writer that a trace leaves out. It sees each row at the moment when the row sets out.

import { parseEndpoint, type Job, type JobLink, type JobNode } from '../job.ts';
import type { JobOutline } from '../outline.ts';
import { reachedFrom } from './links.ts';
import { freeName } from './names.ts';

/** A writer for a run that leaves writers out. The check wants a file of its own for each. */
export function probeEnd(node: string): JobNode {
  return { component: 'write-csv', path: `never-written/${node}.csv` };
}

/** Collects links in order, which is the order in which a port gives them a row. */
export class ProbedLinks {
  readonly links = new Map<string, JobLink>();
  readonly ends = new Map<string, JobNode>();
  readonly #taken: string[];

  constructor(job: Job) {
    this.#taken = [...Object.keys(job.nodes), ...Object.keys(job.links ?? {})];
  }

  /** On one partition, a partitioner or a collector only holds rows back. */
  keep(name: string, { from, to, sort }: JobLink): void {
    this.links.set(name, { from, to, sort });
  }

  probe(from: string, sort?: JobLink['sort']): string {
    const name = freeName(`probe${this.ends.size}`, this.#taken);
    this.ends.set(name, probeEnd(name));
    this.links.set(name, { from, to: name, sort });
    return name;
  }
}

/** `node.port`, also where the link names only the node. */
export function portOf(from: string, { nodes }: JobOutline): string {
  const { node, port = nodes[node]?.outputs[0]?.name } = parseEndpoint(from);
  return port === undefined ? node : `${node}.${port}`;
}

/** These nodes, and all that feed them. */
export function upstreamOf(job: Job, nodes: readonly string[]): Set<string> {
  const backwards = Object.values(job.links ?? {}).map(({ from, to }) => ({ from: to, to: from }));
  return reachedFrom(nodes, backwards);
}

/** It gives a group's rows only when the next group starts, or its input ends. */
export function takesSortedGroups(node: string, { nodes }: JobOutline): boolean {
  return nodes[node]?.requires?.some((need) => need.kind === 'groups' && need.sorted) ?? false;
}

/**
 * Sequential nodes share a stage, so a row goes all its way before the next is read. A node that takes sorted groups is
 * the exception: in a stage of its own, it gives its last group even if its reader is cut.
 */
export function inOneStage(name: string, node: JobNode, outline: JobOutline): JobNode {
  return { ...node, sequential: takesSortedGroups(name, outline) ? undefined : true };
}
