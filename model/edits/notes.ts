import type { Job, Note } from '../job.ts';
import type { Point } from './nodes.ts';
import { withSection } from './sections.ts';

export function addNotes(job: Job, notes: readonly Note[]): { job: Job; indexes: number[] } {
  const before = job.notes ?? [];
  return { job: withSection(job, 'notes', [...before, ...notes]), indexes: notes.map((_, at) => before.length + at) };
}

export function changeNote(job: Job, index: number, change: Partial<Note>): Job {
  const notes = job.notes?.map((note, at) => (at === index ? { ...note, ...change } : note));
  return withSection(job, 'notes', notes);
}

export function moveNote(job: Job, index: number, { x, y }: Point): Job {
  return changeNote(job, index, { at: [Math.round(x), Math.round(y)] });
}

export function removeNotes(job: Job, indexes: readonly number[]): Job {
  const notes = job.notes?.filter((_, at) => !indexes.includes(at));
  return withSection(job, 'notes', notes);
}
