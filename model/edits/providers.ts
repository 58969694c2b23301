// What a preview must run first, because its rows depend on variables or rows that other subjobs provide.

import type { Job, Trigger } from '../job.ts';
import type { JobOutline } from '../outline.ts';
import { upstreamOf } from './probes.ts';
import { variableTest } from './used-variables.ts';

export interface Providers {
  /** In running order, each provider with all that feeds it. */
  readonly nodes: readonly string[];
  /** Providers that only load a variable here, and so have no links. */
  readonly unlinked: readonly string[];
  /** They run each subjob after the one before, or in its body. */
  readonly triggers: readonly Trigger[];
}

/** Conditions are not asked: every earlier node that may provide something counts. */
export function providersOf(job: Job, outline: JobOutline, kept: ReadonlySet<string>): Providers {
  const [target] = kept;
  const until = outline.subjobs.findLastIndex((nodes) => nodes.some((node) => kept.has(node)));
  const needed = new Set(kept);
  const steps: { provider: string; nodes: string[] }[] = [];
  const unlinked: string[] = [];

  function isWanted(node: string): boolean {
    const isUsed = variableTest(Array.from(needed, (name) => job.nodes[name]));
    const { sets = [], addsTo = node } = outline.nodes[node]?.steers ?? {};
    const isRecalled = [...needed].some((name) => outline.nodes[name]?.steers?.recalls === addsTo);
    return !needed.has(node) && (isRecalled || sets.some(isUsed));
  }

  for (const subjob of outline.subjobs.slice(0, until + 1).toReversed()) {
    const steering = subjob.filter((node) => outline.nodes[node]?.steers);
    const isFirst = (node: string) => outline.nodes[node]?.steers?.setsFirst === true;
    const providers = subjob.some((node) => kept.has(node))
      ? []
      : steering.filter((node) => !isFirst(node) && isWanted(node));
    const feeding = upstreamOf(job, providers);
    // A loop comes last, so that its body sees what the others have set.
    for (const provider of providers.toSorted((a, b) => Number(hasBody(outline, b)) - Number(hasBody(outline, a)))) {
      steps.unshift({ provider, nodes: subjob.filter((node) => upstreamOf(job, [provider]).has(node)) });
    }
    for (const node of feeding) needed.add(node);
    for (const provider of steering.filter((node) => isFirst(node) && isWanted(node))) {
      steps.unshift({ provider, nodes: [provider] });
      unlinked.push(provider);
      needed.add(provider);
    }
  }

  // Providers that share a node are one subjob, and only the last of them needs a trigger.
  const leads = steps.filter(
    (step, at) => !steps.slice(at + 1).some(({ nodes }) => nodes.some((node) => step.nodes.includes(node))),
  );
  const triggers = leads.map(({ provider }, at): Trigger => {
    return {
      from: provider,
      on: hasBody(outline, provider) ? 'body' : 'ok',
      to: leads[at + 1]?.provider ?? target ?? '',
    };
  });
  return { nodes: [...new Set(steps.flatMap(({ nodes }) => nodes))], unlinked, triggers };
}

/** The node, and all that a preview runs for its rows. */
export function runFor(job: Job, outline: JobOutline, node: string): Set<string> {
  const above = upstreamOf(job, [node]);
  return new Set([...above, ...providersOf(job, outline, above).nodes]);
}

function hasBody(outline: JobOutline, node: string): boolean {
  return outline.nodes[node]?.opens === 'body';
}
