// The subjobs of a draft whose triggers are drawn, and how they nest.

import { parseEndpoint, type Trigger } from '../../model/job.ts';
import type { Draft, DraftNode } from './draft.ts';

export interface Subjob {
  /** Its first node. */
  readonly name: string;
  readonly nodes: ReadonlyMap<string, DraftNode>;
  readonly leads: { readonly trigger: Trigger; readonly from: Subjob }[];
}

/** In running order. */
export function subjobsOf({ nodes, links, triggers }: Draft): Subjob[] {
  const pairs = [...links.values()].map(({ from = '', to = '' }) => [from, to].map((end) => parseEndpoint(end).node));
  const subjobOf = new Map<string, Subjob>();
  for (const name of nodes.keys()) {
    if (subjobOf.has(name)) continue;
    const reached = new Set([name]);
    for (const node of reached)
      for (const pair of pairs) if (pair.includes(node)) for (const end of pair) if (nodes.has(end)) reached.add(end);
    const subjob = { name, nodes: new Map([...nodes].filter(([other]) => reached.has(other))), leads: [] };
    for (const node of reached) subjobOf.set(node, subjob);
  }
  for (const trigger of triggers) {
    const from = subjobOf.get(trigger.from);
    if (from) subjobOf.get(trigger.to)?.leads.push({ trigger, from });
  }
  return [...new Set(subjobOf.values())];
}

export function hasComponent({ nodes }: Subjob, component: RegExp): boolean {
  return [...nodes.values()].some(({ node }) => component.test(node.component));
}

/** Itself, and all from which triggers lead to it, the nearest first. */
export function lineageOf(subjob: Subjob): Subjob[] {
  const lineage = new Set([subjob]);
  for (const { leads } of lineage) for (const { from } of leads) lineage.add(from);
  return [...lineage];
}

export function phaseOf(subjob: Subjob): 'before' | 'main' | 'after' {
  const lineage = lineageOf(subjob);
  if (lineage.some((one) => hasComponent(one, /^before-job$/))) return 'before';
  return lineage.some((one) => hasComponent(one, /^after-job$/)) ? 'after' : 'main';
}

/** The loop or the transaction in whose body it runs. */
export function ownerOf(subjob: Subjob): Subjob | undefined {
  return lineageOf(subjob)
    .flatMap(({ leads }) => leads)
    .find(({ trigger }) => trigger.on === 'body')?.from;
}

export function ownersOf(subjob: Subjob): Subjob[] {
  const owner = ownerOf(subjob);
  return owner ? [owner, ...ownersOf(owner)] : [];
}

/** The triggers on the way to it that may not fire, although nothing has failed. */
export function guardsOf(subjob: Subjob): Subjob['leads'] {
  return lineageOf(subjob).flatMap(({ leads }) => leads.filter(({ trigger }) => trigger.on !== 'ok'));
}
