import type { Job, Trigger } from '../job.ts';
import { withSection } from './sections.ts';

export function addTrigger(job: Job, from: string, to: string, on: Trigger['on'] = 'ok'): Job {
  return withSection(job, 'triggers', [...(job.triggers ?? []), { from, on, to }]);
}

export function moveTrigger(job: Job, index: number, from: string, to: string): Job {
  const triggers = job.triggers?.map((trigger, at) => (at === index ? { ...trigger, from, to } : trigger));
  return withSection(job, 'triggers', triggers);
}

/** Only an `if` trigger keeps a condition. */
export function setTriggerOutcome(job: Job, index: number, on: Trigger['on']): Job {
  const changed = ({ from, to, condition = '' }: Trigger) => ({ from, on, to, ...(on === 'if' && { condition }) });
  const triggers = job.triggers?.map((trigger, at) => (at === index ? changed(trigger) : trigger));
  return withSection(job, 'triggers', triggers);
}

export function setTriggerCondition(job: Job, index: number, condition: string): Job {
  const triggers = job.triggers?.map((trigger, at) => (at === index ? { ...trigger, condition } : trigger));
  return withSection(job, 'triggers', triggers);
}

export function removeTriggers(job: Job, indexes: readonly number[]): Job {
  const triggers = job.triggers?.filter((_, at) => !indexes.includes(at));
  return withSection(job, 'triggers', triggers);
}
