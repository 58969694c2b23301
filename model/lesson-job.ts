// A lesson's job: whether it suits the lesson, its right result, and which edits would dodge the lesson.

import { formatPath, type SettingPath } from './diagnostic.ts';
import { mapEntries } from './edits/entries.ts';
import { parseEndpoint, type Job, type JobLink, type JobNode } from './job.ts';
import type { Lesson } from './lesson.ts';
import { suggest } from './suggest.ts';

export type Dodge =
  | { readonly kind: 'partitions'; readonly count: number }
  | { readonly kind: 'node-removed' | 'node-changed' | 'node-added'; readonly node: string }
  | { readonly kind: 'rewired'; readonly link: string }
  | { readonly kind: 'job-changed' };

export function partitionsOf(job: Job): number | undefined {
  const count = job.parallel?.partitions;
  return typeof count === 'number' ? count : undefined;
}

/** A sentence for each place where the lesson and its job disagree. */
export function findMisfits(lesson: Lesson, job: Job): string[] {
  const links = Object.keys(job.links ?? {});
  const lists = [
    ...lesson.answers.map(({ when }, at) => ({ path: ['answers', at, 'when'], list: when })),
    { path: ['goal'], list: lesson.goal },
  ];
  const named: { path: SettingPath; link: string }[] = [
    { path: ['show'], link: lesson.show.link },
    ...lists.flatMap(({ path, list }) =>
      list.flatMap((one, at) => ('link' in one ? [{ path: [...path, at], link: one.link }] : [])),
    ),
    ...Object.keys(lesson.solution).map((link) => ({ path: ['solution'], link })),
  ];
  const misfits = named
    .filter(({ link }) => !links.includes(link))
    .map(
      ({ path, link }) =>
        `\`${formatPath(path)}\` names the link \`${link}\`, which the job does not have.${suggest(link, links)}`,
    );
  if (partitionsOf(job) === undefined)
    misfits.push('Its job must fix a number of partitions, in `parallel.partitions`.');
  return misfits;
}

/** The job on one partition with every link on auto, whose rows are the right ones. */
export function plainJob({ millrace, context, nodes, links = {}, triggers }: Job): Job {
  const plainLinks = mapEntries(links, ({ from, to }) => ({ from, to }));
  return { millrace, context, parallel: { partitions: 1 }, nodes, links: plainLinks, triggers };
}

/** The links into nodes that pass nothing on. */
export function resultLinks(job: Job): string[] {
  const links = Object.entries(job.links ?? {});
  const givers = new Set(links.map(([, { from }]) => parseEndpoint(from).node));
  return links.filter(([, { to }]) => !givers.has(parseEndpoint(to).node)).map(([name]) => name);
}

/** A learner may change how rows travel, and add sort nodes. What the job computes must stay. */
export function findDodge(given: Job, edited: Job): Dodge | undefined {
  const count = partitionsOf(given) ?? 1;
  if (partitionsOf(edited) !== count) return { kind: 'partitions', count };
  for (const [node, settings] of Object.entries(given.nodes)) {
    const now = Object.hasOwn(edited.nodes, node) ? edited.nodes[node] : undefined;
    if (now === undefined) return { kind: 'node-removed', node };
    if (meaningOf(now) !== meaningOf(settings)) return { kind: 'node-changed', node };
  }
  for (const [node, { component }] of Object.entries(edited.nodes)) {
    if (!Object.hasOwn(given.nodes, node) && component !== 'sort') return { kind: 'node-added', node };
  }
  const counterparts = counterpartsOf(given, edited);
  const kept = new Set(counterparts.values());
  const lost = Object.keys(given.links ?? {}).find((link) => !counterparts.has(link));
  const [added] =
    Object.entries(edited.links ?? {}).find(
      ([name, { to }]) => Object.hasOwn(given.nodes, parseEndpoint(to).node) && !kept.has(name),
    ) ?? [];
  const link = lost ?? added;
  if (link !== undefined) return { kind: 'rewired', link };
  const rest = ({ context = {}, triggers = [] }: Job) => canonical([context, triggers]);
  return rest(given) === rest(edited) ? undefined : { kind: 'job-changed' };
}

/** For each of the lesson's links, the learner's link that brings the same rows to the same port. */
export function counterpartsOf(given: Job, edited: Job): Map<string, string> {
  const links = Object.entries(edited.links ?? {});
  const originOf = (link: JobLink): string => {
    let { from } = link;
    // Counting the steps ends a walk around a loop of added nodes.
    for (let left = links.length; left > 0 && !Object.hasOwn(given.nodes, parseEndpoint(from).node); left--) {
      const { node } = parseEndpoint(from);
      from = links.find(([, { to }]) => parseEndpoint(to).node === node)?.[1].from ?? from;
    }
    return from;
  };
  const counterparts = new Map<string, string>();
  for (const [name, { from, to }] of Object.entries(given.links ?? {})) {
    const [found] = links.find(([, link]) => isSameEnd(link.to, to) && isSameEnd(originOf(link), from)) ?? [];
    if (found !== undefined) counterparts.set(name, found);
  }
  return counterparts;
}

/** A node's first port may be named or left out. */
function isSameEnd(one: string, other: string): boolean {
  const [a, b] = [parseEndpoint(one), parseEndpoint(other)];
  return a.node === b.node && (a.port === undefined || b.port === undefined || a.port === b.port);
}

/** Grouping by hash or by sort is a matter of how, so `method` is the learner's to choose. */
function meaningOf(node: JobNode): string {
  return canonical({ ...node, description: undefined, method: undefined, sequential: node.sequential === true });
}

function canonical(value: unknown): string {
  return JSON.stringify(value, (_key, member: unknown) =>
    typeof member === 'object' && member !== null && !Array.isArray(member)
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member,
  );
}
