import type { TriggerDefinition } from '../job-definition.ts';

/** A subjob is `bypassed` where a false condition led round it. Unlike one that is `skipped`, nothing waits for it. */
export type Outcome = 'succeeded' | 'failed' | 'skipped' | 'bypassed';

/**
 * Whether a subjob runs, given the outcomes of those before it, in their order.
 *
 * Before any failure, it runs unless it has triggers. With triggers, one must have fired, and so must one from each
 * subjob that it follows on `ok` or `if`. After a failure, only what a trigger reaches from then on still runs.
 */
export function verdictOn<Trigger extends Pick<TriggerDefinition<never>, 'from' | 'on'>>(
  triggers: readonly Trigger[],
  earlier: ReadonlyMap<string, Outcome>,
  holds: (trigger: Trigger) => boolean,
): 'runs' | 'skipped' | 'bypassed' {
  const firstFailure = [...earlier.values()].indexOf('failed');
  if (triggers.length === 0) return firstFailure < 0 ? 'runs' : 'skipped';
  const isDue = ({ from, on }: Trigger) => earlier.get(from) === (on === 'error' ? 'failed' : 'succeeded');
  const fired = triggers.filter((trigger) => isDue(trigger) && (trigger.on !== 'if' || holds(trigger)));
  const silent = triggers.filter(({ from, on }) => on !== 'error' && !fired.some((one) => one.from === from));
  const awaited = silent.filter(({ from }) => earlier.get(from) !== 'bypassed');
  if (awaited.length > 0) return awaited.every(isDue) ? 'bypassed' : 'skipped';
  if (fired.length === 0) return silent.length > 0 ? 'bypassed' : 'skipped';
  const names = [...earlier.keys()];
  return fired.some(({ from }) => names.indexOf(from) >= firstFailure) ? 'runs' : 'skipped';
}
