import { z } from 'zod';

/** The unsaved text of a job, as it is kept against a crash. */
export const draftSchema = z.object({
  format: z.literal(1),
  file: z.string(),
  text: z.string(),
  /** The version on disk that the edits started from. */
  base: z.string(),
  editedAt: z.number(),
});

export type Draft = z.infer<typeof draftSchema>;
