// A Talend subjob that becomes no node keeps its place among the triggers with a stand-in, until the import ends.

import type { JobNode, Trigger } from '../../../model/job.ts';
import type { Draft } from '../draft.ts';
import { readsMember } from '../names.ts';

export const STAND_IN: JobNode = { component: 'run-code', code: '// Only its triggers matter.' };

export const isStandIn = ({ component, code }: JobNode) => component === STAND_IN.component && code === STAND_IN.code;

export function removeStandIns(draft: Draft): void {
  for (const [name, { node }] of draft.nodes) {
    const bridges = isStandIn(node) && draft.nodes.size > 1 ? bridgesOver(draft, name) : undefined;
    if (bridges === undefined) continue;
    draft.triggers = draft.triggers.flatMap((trigger) =>
      trigger.to === name ? bridges.splice(0) : trigger.from === name ? [] : [trigger],
    );
    draft.nodes.delete(name);
  }
}

/** The triggers that do the same without the node, if there are such. */
function bridgesOver(draft: Draft, name: string): Trigger[] | undefined {
  const [lead, second] = draft.triggers.filter(({ to }) => to === name);
  const onward = draft.triggers.filter(({ from }) => from === name);
  if (
    second ||
    onward.some(({ on }) => on === 'error') ||
    readsMember([[...draft.nodes.values()], draft.triggers, draft.hoisted], 'errors', name)
  )
    return undefined;
  if (
    lead?.on === 'body' &&
    onward.length === 0 &&
    !draft.triggers.some((other) => other !== lead && other.on === 'body' && other.from === lead.from)
  )
    return undefined;
  if (onward.every(({ on }) => on === 'ok')) return lead ? onward.map(({ to }) => ({ ...lead, to })) : [];
  if (lead?.on !== 'ok' || !runsNextAfter(draft, lead)) return undefined;
  return onward.map((trigger) => ({ ...trigger, from: lead.from }));
}

/** A condition is asked when its subjob ends, so it can move only to one that nothing else follows first. */
function runsNextAfter({ nodes, triggers }: Draft, lead: Trigger): boolean {
  const order = [...nodes.keys()];
  const others = triggers.filter(({ from, on }) => from === lead.from && on !== 'body');
  return others.every(({ to }) => order.indexOf(to) >= order.indexOf(lead.to));
}
