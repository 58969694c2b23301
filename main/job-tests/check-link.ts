// Holds the rows that crossed a link against those that a test expects, in bounded memory.

import { createWriteStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { comparedText, type Expectation, type ExpectedRows } from '../../model/job-tests/expectation.ts';
import { rowDiff } from '../../model/job-tests/row-diff.ts';
import type { TracedRow } from '../../model/trace.ts';
import type { Column } from '../../model/values/column.ts';
import { differingRows, NO_ROWS_DIFFER } from '../jobs/differing-rows.ts';
import { rowsOf, type Dump } from '../jobs/dump.ts';

/** Something that went otherwise than a test expects. */
export interface Finding {
  readonly message: string;
  /** Lines of a table. */
  readonly rows?: readonly string[];
  /** The link, if it has the expected rows in another order. */
  readonly reordered?: string;
}

interface Crossed {
  readonly dump: Dump;
  readonly columns: readonly Column[];
  /** False if the rows are spread over partitions. */
  readonly hasOrder: boolean;
}

const ROWS_SHOWN_OF_COUNT = 5;

const some = (shown: readonly TracedRow[]) => ({ count: shown.length, shown });
const rowCount = (count: number) => `${count} ${count === 1 ? 'row' : 'rows'}`;

export function checkLink(expectation: Expectation, crossed: Crossed): Promise<Finding | undefined> {
  return 'count' in expectation ? checkCount(expectation, crossed) : checkRows(expectation, crossed);
}

async function checkCount({ link, count: expected }: { link: string; count: number }, { dump, columns }: Crossed) {
  const first: TracedRow[] = [];
  let count = 0;
  for await (const row of rowsOf(dump)) if (++count <= ROWS_SHOWN_OF_COUNT) first.push(row);
  if (count === expected) return undefined;
  const message = `\`${link}\` has ${rowCount(count)}, and should have ${expected}.`;
  if (expected > 0) return { message };
  return { message, rows: rowDiff({ ...NO_ROWS_DIFFER, extra: some(first) }, columns) };
}

async function checkRows(expected: ExpectedRows, { dump, hasOrder }: Crossed): Promise<Finding | undefined> {
  const { link, columns, rows, isOrdered } = expected;
  const textOf = comparedText(expected);
  const wanted = rows.map(textOf);
  const found: { count: number; parting?: { at: number; row: TracedRow } } = { count: 0 };
  async function* foundLines() {
    for await (const row of rowsOf(dump)) {
      const text = textOf(row);
      if (text !== wanted[found.count]) found.parting ??= { at: found.count, row };
      found.count++;
      yield `${text}\n`;
    }
  }
  const [wantedStem, foundStem] = [`${dump.stem}-expected`, `${dump.stem}-found`];
  await pipeline(foundLines, createWriteStream(`${foundStem}.0`));
  const { count, parting } = found;
  if (parting === undefined && count === wanted.length) return undefined;

  await writeFile(`${wantedStem}.0`, wanted.map((line) => `${line}\n`).join(''));
  const names = columns.map(({ name }) => name);
  const differing = await differingRows({ stem: wantedStem, lanes: 1 }, { stem: foundStem, lanes: 1 }, names);
  const kinds = [
    [differing.changed, 'changed (~ expected → found)'],
    [differing.missing, 'missing (-)'],
    [differing.extra, 'unexpected (+)'],
  ] as const;
  const counts = kinds.flatMap(([kind, words]) => (kind.count > 0 ? [`${kind.count} ${words}`] : []));
  if (counts.length > 0)
    return { message: `\`${link}\` has ${rowCount(count)}: ${counts.join(', ')}.`, rows: rowDiff(differing, columns) };

  if (!isOrdered || !hasOrder || parting === undefined) return undefined;
  const { at, row } = parting;
  return {
    message:
      `\`${link}\` has the expected rows in another order. Row ${at + 1} should be the first below, and is the second. ` +
      'If order does not matter, write { "order": "any", "rows": […] }.',
    rows: rowDiff({ ...NO_ROWS_DIFFER, missing: some(rows.slice(at, at + 1)), extra: some([row]) }, columns),
    reordered: link,
  };
}
