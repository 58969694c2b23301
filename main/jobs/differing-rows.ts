// Finds the rows that differ between two dumps of a link, in bounded memory.

import { statSync } from 'node:fs';
import type { LinkDifference, Some, TracedRow } from '../../model/trace.ts';
import { hashText } from '../../runtime/rows/hash.ts';
import { filesOf, linesOf, parseRow, type Dump } from './dump.ts';

export type DifferingRows = Pick<LinkDifference, 'missing' | 'extra' | 'changed'>;

const NONE = { count: 0, shown: [] };
export const NO_ROWS_DIFFER: DifferingRows = { missing: NONE, extra: NONE, changed: NONE };

const MOST_SHOWN = 200;
/** Larger dumps are read several times, each time for a share of the rows. */
const BYTES_PER_PASS = 128 * 1024 * 1024;

export async function differingRows(
  one: Dump,
  many: Dump,
  columns: readonly string[],
  bytesPerPass = BYTES_PER_PASS,
): Promise<DifferingRows> {
  const bytes = [...filesOf(one), ...filesOf(many)].reduce((sum, file) => sum + statSync(file).size, 0);
  const passes = Math.max(1, Math.ceil(bytes / bytesPerPass));
  const [first = ''] = columns;
  let found = NO_ROWS_DIFFER;
  for (let pass = 0; pass < passes; pass++) {
    // Rows that may be versions of each other share their first column, and so their pass.
    const isInPass = (line: string) =>
      passes === 1 || hashText(JSON.stringify(parseRow(line)[first])) % passes === pass;
    const surplus = new Map<string, number>();
    for (const [dump, step] of [
      [one, 1],
      [many, -1],
    ] as const) {
      for await (const line of linesOf(dump)) if (isInPass(line)) surplus.set(line, (surplus.get(line) ?? 0) + step);
    }
    const rowsWith = (sign: number) =>
      [...surplus].flatMap(([line, count]) => Array.from({ length: sign * count }, () => parseRow(line)));
    found = added(found, pairChanged(rowsWith(1), rowsWith(-1), columns));
  }
  return found;
}

/** A row has changed if its first columns, short of all, pick out exactly one missing and one extra row. */
function pairChanged(missing: TracedRow[], extra: TracedRow[], columns: readonly string[]): DifferingRows {
  const changed: { one: TracedRow; many: TracedRow }[] = [];
  for (let width = 1; width < columns.length && missing.length > 0 && extra.length > 0; width++) {
    const [ones, manys] = [missing, extra].map((rows) => soleRows(rows, columns.slice(0, width)));
    const paired = new Set<TracedRow>();
    for (const [key, one] of ones ?? []) {
      const many = manys?.get(key);
      if (one === undefined || many === undefined) continue;
      changed.push({ one, many });
      paired.add(one).add(many);
    }
    missing = missing.filter((row) => !paired.has(row));
    extra = extra.filter((row) => !paired.has(row));
  }
  const some = <Item>(shown: Item[]) => ({ count: shown.length, shown });
  return { missing: some(missing), extra: some(extra), changed: some(changed) };
}

/** A key that several rows have maps to undefined. */
function soleRows(rows: readonly TracedRow[], keys: readonly string[]): Map<string, TracedRow | undefined> {
  const byKey = new Map<string, TracedRow | undefined>();
  for (const row of rows) {
    const key = JSON.stringify(keys.map((name) => row[name]));
    byKey.set(key, byKey.has(key) ? undefined : row);
  }
  return byKey;
}

function added(a: DifferingRows, b: DifferingRows): DifferingRows {
  const both = <Item>(x: Some<Item>, y: Some<Item>) => ({
    count: x.count + y.count,
    shown: [...x.shown, ...y.shown.slice(0, MOST_SHOWN)].slice(0, MOST_SHOWN),
  });
  return { missing: both(a.missing, b.missing), extra: both(a.extra, b.extra), changed: both(a.changed, b.changed) };
}
