// How far a learner has come in one lesson.

import { z } from 'zod';

export const progressSchema = z.object({
  /** Since the last reset: the answer that the learner chose, and the one that came true. */
  prediction: z.object({ chosen: z.int(), right: z.int() }).optional(),
  /** Since the last reset. */
  hasPassed: z.boolean().default(false),
  // The rest outlives a reset, so that the exported results cannot be improved by starting again.
  first: z.object({ chosen: z.int(), right: z.int() }).optional(),
  checks: z.int().default(0),
  resets: z.int().default(0),
  usedSolution: z.boolean().default(false),
  solvedAt: z.string().optional(),
});

export type Progress = z.infer<typeof progressSchema>;

export const NOT_STARTED: Progress = progressSchema.parse({});

export function predicted(progress: Progress, chosen: number, right: number): Progress {
  return { ...progress, prediction: { chosen, right }, first: progress.first ?? { chosen, right } };
}

export function checked(progress: Progress, hasPassed: boolean, now: string): Progress {
  if (progress.solvedAt !== undefined) return { ...progress, hasPassed };
  return { ...progress, hasPassed, checks: progress.checks + 1, solvedAt: hasPassed ? now : undefined };
}

/** Looking at the solution after solving the lesson is no help. */
export function helped(progress: Progress): Progress {
  return progress.solvedAt === undefined ? { ...progress, usedSolution: true } : progress;
}

export function restarted(progress: Progress): Progress {
  return { ...progress, prediction: undefined, hasPassed: false, resets: progress.resets + 1 };
}
