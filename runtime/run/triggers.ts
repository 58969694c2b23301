import type { SubjobReport } from '../../model/run-event.ts';
import type { SubjobDefinition } from './job-definition.ts';

/**
 * Whether a subjob runs, given those before it.
 *
 * Before any failure, it runs unless it has triggers. With triggers, one must have fired, and so must one from each
 * subjob that it follows on `ok`. After a failure, only what a trigger reaches from then on still runs.
 */
export function shouldRun(
  { triggers = [] }: Pick<SubjobDefinition<never>, 'triggers'>,
  earlier: readonly SubjobReport[],
): boolean {
  const firstFailure = earlier.findIndex(({ status }) => status === 'failed');
  if (triggers.length === 0) return firstFailure < 0;
  const indexOf = (name: string) => earlier.findIndex((report) => report.name === name);
  const fired = triggers.filter(
    ({ from, on }) => earlier[indexOf(from)]?.status === (on === 'ok' ? 'succeeded' : 'failed'),
  );
  return (
    fired.some(({ from }) => indexOf(from) >= firstFailure) &&
    triggers.every(({ from, on }) => on === 'error' || fired.some((one) => one.from === from))
  );
}
