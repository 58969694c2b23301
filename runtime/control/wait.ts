import { setTimeout } from 'node:timers/promises';
import type { Value } from '../../model/values/column.ts';
import { JobError } from '../run/job-error.ts';
import type { Subjob } from '../run/subjob.ts';
import { evaluate } from './evaluate.ts';

/** A timer cannot count further. */
const MOST_SECONDS = 2_000_000;

export async function wait(
  { control, stop }: Subjob,
  { node, seconds }: { node: string; seconds: () => Value },
): Promise<void> {
  if (control?.flow.onlyLooks !== false) return;
  const time = evaluate(node, 'seconds', seconds, {});
  if (typeof time !== 'number' || !(time >= 0 && time <= MOST_SECONDS))
    throw new JobError(`cannot wait ${String(time)} seconds. Give from 0 to ${MOST_SECONDS}.`, { node });
  await setTimeout(time * 1000, undefined, { signal: stop }).catch(() => stop.throwIfAborted());
}
