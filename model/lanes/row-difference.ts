import type { TracedRow } from '../trace.ts';

/** The rows that are left when each of `others` has taken away one row equal to it. */
export function rowsWithout(rows: readonly TracedRow[], others: readonly TracedRow[]): TracedRow[] {
  const owed = new Map<string, number>();
  for (const text of others.map((row) => JSON.stringify(row))) owed.set(text, (owed.get(text) ?? 0) + 1);
  return rows.filter((row) => {
    const text = JSON.stringify(row);
    const count = owed.get(text) ?? 0;
    owed.set(text, count - 1);
    return count <= 0;
  });
}
