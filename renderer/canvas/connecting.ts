// Making and moving links and triggers.

import { componentOf } from '../../model/edits/link-lists.ts';
import { addLink, canLink, subjobOf, type Port } from '../../model/edits/links.ts';
import { canRelink, relink } from '../../model/edits/rewiring.ts';
import { addTrigger, moveTrigger } from '../../model/edits/triggers.ts';
import { activeJob, useStudio } from '../state/store.ts';
import { commit, drawn } from './drawn.ts';
import { TRIGGER_HANDLE, triggerIndexOf } from './element-ids.ts';

export interface Ends {
  readonly from: Port;
  readonly to: Port;
}

/** `moved` is the id of the link or trigger that would get these ends. Without it, they are a new one's. */
export function canConnect({ from, to }: Ends, moved?: string): boolean {
  const open = activeJob();
  const { components } = useStudio.getState();
  if (open?.job === undefined || (from.port === TRIGGER_HANDLE) !== (to.port === TRIGGER_HANDLE)) return false;
  if (from.port !== TRIGGER_HANDLE) {
    return moved === undefined
      ? canLink(open.job, components, from, to)
      : canRelink(open.job, components, moved, from, to);
  }
  return !subjobOf(open.job, from.node).has(to.node);
}

export function connect({ from, to }: Ends, moved?: string): void {
  const now = drawn();
  if (now === undefined) return;
  const { job, components, wires } = now;
  const was = wires.find(({ id }) => id === moved);
  const isAt = (end: Port, { node, port }: Port) => end.node === node && end.port === port;
  if (was && isAt(was.from, from) && isAt(was.to, to)) return;

  const index = moved === undefined ? undefined : triggerIndexOf(moved);
  if (index !== undefined) {
    commit(moveTrigger(job, index, from.node, to.node), { triggers: [index] });
  } else if (moved !== undefined) {
    commit(relink(job, components, moved, from, to), { links: [moved] });
  } else if (from.port === TRIGGER_HANDLE) {
    // The first trigger out of a loop or a transaction is what it runs.
    const hasBody = job.triggers?.some((trigger) => trigger.from === from.node && trigger.on === 'body');
    const on = componentOf(job, components, from.node)?.opens === 'body' && !hasBody ? 'body' : 'ok';
    commit(addTrigger(job, from.node, to.node, on), { triggers: [job.triggers?.length ?? 0] });
  } else {
    const added = addLink(job, components, from, to);
    commit(added.job, { links: [added.name] });
  }
}
