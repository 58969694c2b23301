// What is kept of the learner. The page cannot keep it: its port, and so its storage, changes with every start.

import { z } from 'zod';
import { NOT_STARTED, progressSchema, type Progress } from '../../../model/lesson-progress.ts';
import { LANGUAGES } from '../../../model/lesson.ts';
import { takingTurns } from '../../../model/turns.ts';
import { inUserData } from '../../app-paths.ts';
import { readStored, store } from '../memory/stored.ts';

const learnerSchema = z.object({
  language: z.enum(LANGUAGES).optional().catch(undefined),
  progress: z.record(z.string(), progressSchema.catch(NOT_STARTED)),
});

export type Learner = z.infer<typeof learnerSchema>;

const learnerFile = () => inUserData('lesson-progress.json');

/** A file that is missing or damaged is a fresh start. */
export async function readLearner(): Promise<Learner> {
  return (await readStored(learnerFile(), learnerSchema)) ?? { progress: {} };
}

export function progressIn({ progress }: Learner, id: string): Progress {
  return progress[id] ?? NOT_STARTED;
}

const inTurn = takingTurns();

/** Updates wait for each other, or one would undo the other. */
export function updateLearner(update: (learner: Learner) => Learner): Promise<Learner> {
  return inTurn(async () => {
    const learner = update(await readLearner());
    await store(learnerFile(), learner);
    return learner;
  });
}

export async function updateProgress(id: string, update: (progress: Progress) => Progress): Promise<Progress> {
  const learner = await updateLearner((now) => ({
    ...now,
    progress: { ...now.progress, [id]: update(progressIn(now, id)) },
  }));
  return progressIn(learner, id);
}
