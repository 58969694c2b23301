import { cached } from '../arguments.ts';

const MOST_KEPT = 20_000;

/** By pattern, and then by text. */
export type DateMemory = Map<string, Map<string, string>>;

/** The days in a file mostly repeat, and looking one up is far faster than reading or writing it. */
export function recalled(memory: DateMemory, pattern: string, text: string, make: () => string): string {
  const known = cached(memory, pattern, () => new Map<string, string>());
  const found = known.get(text);
  if (found !== undefined) return found;
  if (known.size >= MOST_KEPT) known.clear();
  const made = make();
  // The text may be a slice of a whole block of its file, which a copy does not keep alive.
  known.set(Buffer.from(text, 'utf16le').toString('utf16le'), made);
  return made;
}
