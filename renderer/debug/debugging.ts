// Starting, stepping and stopping the debugger.

import type { DebugMessage, Step } from '../../model/debug.ts';
import { hasErrors } from '../../model/diagnostic.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { inspectApi, jsonLines } from '../state/api.ts';
import { currentOutline } from '../state/checking.ts';
import { seeking } from '../state/editing.ts';
import { meaningOf, settled, type OpenJob } from '../state/open-job.ts';
import { askToRun } from '../state/permission.ts';
import { runRequest } from '../state/run-request.ts';
import { activeJob, showBottomTab, updateJob, useStudio } from '../state/store.ts';
import {
  breakpointsOf,
  isLive,
  jobKeyOf,
  nameInSession,
  newsOf,
  NO_VIEW,
  sessionOf,
  updateSession,
  useDebug,
} from './debug-store.ts';

/** Dropping its stream ends the job's process. */
let stream: AbortController | undefined;
/** The breakpoints that the session has, as JSON. */
let sent = '';

/** Takes a step in the active job, and starts a session for it if there is none. */
export async function takeStep(step: Step): Promise<void> {
  const open = activeJob();
  if (open === undefined) return;
  showBottomTab('debug');
  const session = sessionOf(open);
  if (!isLive(session)) return start(open, step);
  const { id, status } = session;
  if (id === undefined || status !== 'paused') return;
  updateSession(() => ({ status: 'running', refusal: undefined }));
  try {
    await sendBreakpoints(open);
    const known = typeof step === 'string' ? step : { to: nameInSession(session, step.to) };
    await inspectApi.debug.step.$post({ json: { id, step: known } });
  } catch (error) {
    updateSession((now) => (now.id === id && isLive(now) ? { status: 'paused', refusal: messageOf(error) } : {}));
  }
}

/** With no breakpoint to run to, a start pauses on the first row. */
export function startOrContinue(): Promise<void> {
  const open = activeJob();
  const hasFarToGo = open && (isLive(sessionOf(open)) || Object.keys(breakpointsOf(open)).length > 0);
  return takeStep(hasFarToGo ? 'continue' : 'link');
}

export async function pauseDebugging(): Promise<void> {
  const { id, status } = useDebug.getState().session ?? {};
  if (id !== undefined && status === 'running') await inspectApi.debug.step.$post({ json: { id, step: 'link' } });
}

export function stopDebugging(): void {
  stream?.abort();
  updateSession((session) => (isLive(session) ? { status: 'stopped', refusal: undefined } : {}));
}

/** Throws if a condition has an error. The session then keeps the breakpoints that it had. */
export async function sendBreakpoints(open: OpenJob): Promise<void> {
  const session = sessionOf(open);
  if (!isLive(session) || session.id === undefined) return;
  const breakpoints = Object.fromEntries(
    Object.entries(breakpointsOf(open)).map(([link, condition]) => [nameInSession(session, link), condition]),
  );
  if (JSON.stringify(breakpoints) === sent) return;
  await inspectApi.debug.breakpoints.$post({ json: { id: session.id, breakpoints } });
  sent = JSON.stringify(breakpoints);
}

async function start(open: OpenJob, step: Step): Promise<void> {
  updateJob(open.file, settled);
  const { diagnostics } = await currentOutline(open);
  if (hasErrors(diagnostics)) {
    showBottomTab('problems');
    return;
  }
  const secrets = await askToRun(open);
  if (secrets === undefined) return;
  const { file } = open;
  updateJob(file, () => ({ secrets }));

  stream?.abort();
  const { signal } = (stream = new AbortController());
  const job = jobKeyOf(open);
  useDebug.setState({ session: { job, meaning: meaningOf(open), status: 'running', links: {}, view: NO_VIEW } });
  const unsubscribe = useStudio.subscribe(({ tabs }) => {
    if (!signal.aborted && !tabs.some((tab) => jobKeyOf(tab) === job)) stopDebugging();
  });
  const breakpoints = breakpointsOf(open);
  sent = JSON.stringify(breakpoints);
  try {
    const json = { ...runRequest(open, secrets), step, breakpoints };
    const { body } = await inspectApi.debug.start.$post({ json }, { init: { signal } });
    for await (const message of jsonLines<DebugMessage>(body)) {
      if (signal.aborted) break;
      updateSession(() => newsOf(message));
      const node = message.kind === 'ended' ? message.failure?.node : undefined;
      if (node !== undefined) updateJob(file, (now) => seeking(now, { node }));
    }
    if (!signal.aborted) stopDebugging();
  } catch (error) {
    if (!signal.aborted) updateSession(() => ({ status: 'stopped', refusal: messageOf(error) }));
  } finally {
    unsubscribe();
  }
}
