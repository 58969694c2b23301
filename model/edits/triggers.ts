import type { Job, Trigger } from '../job.ts';
import { withSection } from './sections.ts';

export function addTrigger(job: Job, from: string, to: string): Job {
  return withSection(job, 'triggers', [...(job.triggers ?? []), { from, on: 'ok', to }]);
}

export function moveTrigger(job: Job, index: number, from: string, to: string): Job {
  const triggers = job.triggers?.map((trigger, at) => (at === index ? { ...trigger, from, to } : trigger));
  return withSection(job, 'triggers', triggers);
}

export function setTriggerOutcome(job: Job, index: number, on: Trigger['on']): Job {
  const triggers = job.triggers?.map((trigger, at) => (at === index ? { ...trigger, on } : trigger));
  return withSection(job, 'triggers', triggers);
}

export function removeTriggers(job: Job, indexes: readonly number[]): Job {
  const triggers = job.triggers?.filter((_, at) => !indexes.includes(at));
  return withSection(job, 'triggers', triggers);
}
