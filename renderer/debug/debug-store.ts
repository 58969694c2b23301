// The breakpoints of each job, and the one debugging session.

import { create } from 'zustand';
import type { Breakpoints, DebuggedLink, DebugMessage, DebugView, Pause } from '../../model/debug.ts';
import type { RunFailure } from '../../model/run-event.ts';
import type { OpenJob } from '../state/open-job.ts';
import { projectFolder, useStudio } from '../state/store.ts';
import { renamedLinks } from './renamed-links.ts';

export interface Session {
  readonly id?: string;
  /** See `jobKeyOf`. */
  readonly job: string;
  /** Of the job as it was at the start. See `meaningOf`. */
  readonly meaning: string;
  readonly status: 'running' | 'paused' | 'ended' | 'stopped';
  readonly links: Readonly<Record<string, DebuggedLink>>;
  /** For each link that has been renamed since the start, the name that the session knows it by. */
  readonly formerNames?: ReadonlyMap<string, string>;
  readonly view: DebugView;
  /** The last one. */
  readonly pause?: Pause;
  readonly failure?: RunFailure;
  /** Why the last command was not carried out. */
  readonly refusal?: string;
}

interface Debugging {
  readonly breakpoints: Readonly<Record<string, Breakpoints>>;
  readonly session?: Session;
  /** The link whose condition should take the focus. */
  readonly wanted?: string;
}

export const useDebug = create<Debugging>(() => ({ breakpoints: {} }));

export const NO_VIEW: DebugView = { trail: [], previous: [], counts: {} };

export function jobKeyOf({ file }: Pick<OpenJob, 'file'>): string {
  return JSON.stringify([projectFolder(), file]);
}

export function sessionOf(open: OpenJob | undefined): Session | undefined {
  const { session } = useDebug.getState();
  return open && session?.job === jobKeyOf(open) ? session : undefined;
}

export function isLive(session: Session | undefined): session is Session & { status: 'running' | 'paused' } {
  return session?.status === 'running' || session?.status === 'paused';
}

/** One on a link that has been removed is not shown, and comes back with an undo. */
export function breakpointsOf(open: OpenJob): Breakpoints {
  const all = Object.entries(useDebug.getState().breakpoints[jobKeyOf(open)] ?? {});
  return Object.fromEntries(all.filter(([link]) => Object.hasOwn(open.job?.links ?? {}, link)));
}

/** With no condition, not even an empty one, the breakpoint goes. */
export function setBreakpoint(open: OpenJob, link: string, condition: string | undefined): void {
  useDebug.setState(({ breakpoints }) => {
    const own = new Map(Object.entries(breakpoints[jobKeyOf(open)] ?? {}));
    if (condition === undefined) own.delete(link);
    else own.set(link, condition);
    return { breakpoints: { ...breakpoints, [jobKeyOf(open)]: Object.fromEntries(own) } };
  });
}

export function nameInSession({ formerNames }: Session, link: string): string {
  return formerNames?.get(link) ?? link;
}

// Watching the job, and not the command that renames, also follows undo, redo and edits of the JSON.
useStudio.subscribe(({ tabs }, before) => {
  for (const open of tabs) {
    const earlier = before.tabs.find(({ file }) => file === open.file)?.job;
    if (earlier === undefined || open.job === undefined || earlier.links === open.job.links) continue;
    for (const [from, to] of renamedLinks(earlier, open.job)) followRename(open, from, to);
  }
});

function followRename(open: OpenJob, from: string, to: string): void {
  const own = new Map(Object.entries(useDebug.getState().breakpoints[jobKeyOf(open)] ?? {}));
  setBreakpoint(open, from, undefined);
  setBreakpoint(open, to, own.get(from));
  if (sessionOf(open) === undefined) return;
  updateSession((session) => ({ formerNames: new Map(session.formerNames).set(to, nameInSession(session, from)) }));
}

export function updateSession(update: (session: Session) => Partial<Session>): void {
  useDebug.setState(({ session }) => ({ session: session && { ...session, ...update(session) } }));
}

export function newsOf(message: DebugMessage): Partial<Session> {
  switch (message.kind) {
    case 'started':
      return { id: message.id, links: message.links };
    case 'running':
      return { view: { ...NO_VIEW, counts: message.counts } };
    case 'paused':
      return { status: 'paused', pause: message.pause, view: message.pause };
    case 'through':
      return { view: message.view };
    case 'ended':
      return { status: 'ended', failure: message.failure };
  }
}
