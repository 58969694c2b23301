// The subjobs of a draft whose triggers are drawn, and how they nest.

import type { Trigger } from '../../model/job.ts';
import { linkedPairs, type Draft, type DraftNode } from './draft.ts';
import { linkedGroups, reachedFrom } from './reach.ts';

export interface Subjob {
  /** Its first node. */
  readonly name: string;
  readonly nodes: ReadonlyMap<string, DraftNode>;
  readonly leads: { readonly trigger: Trigger; readonly from: Subjob }[];
}

/** In running order. */
export function subjobsOf(draft: Draft): Subjob[] {
  const { nodes, triggers } = draft;
  const subjobOf = new Map<string, Subjob>();
  for (const group of linkedGroups(nodes.keys(), linkedPairs(draft))) {
    const [name = ''] = group;
    const subjob = { name, nodes: new Map([...nodes].filter(([other]) => group.includes(other))), leads: [] };
    for (const node of group) subjobOf.set(node, subjob);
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
export function withAncestors(subjob: Subjob): Subjob[] {
  return reachedFrom([subjob], ({ leads }) => leads.map(({ from }) => from));
}

export function phaseOf(subjob: Subjob): 'before' | 'main' | 'after' {
  const lineage = withAncestors(subjob);
  if (lineage.some((one) => hasComponent(one, /^before-job$/))) return 'before';
  return lineage.some((one) => hasComponent(one, /^after-job$/)) ? 'after' : 'main';
}

/** The loop or the transaction in whose body it runs. */
export function ownerOf(subjob: Subjob): Subjob | undefined {
  return withAncestors(subjob)
    .flatMap(({ leads }) => leads)
    .find(({ trigger }) => trigger.on === 'body')?.from;
}

export function ownersOf(subjob: Subjob): Subjob[] {
  const owner = ownerOf(subjob);
  return owner ? [owner, ...ownersOf(owner)] : [];
}

/** The triggers on the way to it that may not fire, although nothing has failed. */
export function guardsOf(subjob: Subjob): Subjob['leads'] {
  return withAncestors(subjob).flatMap(({ leads }) => leads.filter(({ trigger }) => trigger.on !== 'ok'));
}
