// The rows of a link, as a traced run writes them out: JSON lines, in a file for each partition.

import { createReadStream, existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import type { TracedRow } from '../../model/trace.ts';

/** The files `STEM.0`, `STEM.1` and so on. A lane with no rows has none. */
export interface Dump {
  readonly stem: string;
  readonly lanes: number;
}

export function filesOf({ stem, lanes }: Dump): string[] {
  return Array.from({ length: lanes }, (_unused, lane) => `${stem}.${lane}`).filter((file) => existsSync(file));
}

export async function* linesOf(dump: Dump): AsyncGenerator<string> {
  for (const file of filesOf(dump)) yield* createInterface({ input: createReadStream(file), crlfDelay: Infinity });
}

export async function* rowsOf(dump: Dump): AsyncGenerator<TracedRow> {
  for await (const line of linesOf(dump)) yield parseRow(line);
}

/** Not zod's own result, which would drop a column named `__proto__`. */
const tracedRow = z.custom<TracedRow>((value) => typeof value === 'object');
export const parseRow = (line: string) => tracedRow.parse(JSON.parse(line));
