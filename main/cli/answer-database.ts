// The studio starts this command for each look into a database, so that a query that never ends can be stopped.

import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { askDatabase } from '../../runtime/catalogue/ask-database.ts';

const question = z.object({
  url: z.string(),
  table: z.string().optional(),
  query: z.string().optional(),
  parameters: z.array(z.object({ name: z.string(), type: z.string(), text: z.string() })).optional(),
});

/** The question comes on standard input, since other users can read a process's arguments. */
export async function answerDatabase(): Promise<void> {
  const answer = await askDatabase(question.parse(JSON.parse(await text(process.stdin))));
  process.send?.(answer, () => process.disconnect());
}
