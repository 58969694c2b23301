import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compact } from '../../../../runtime/json/syntax.ts';
import { combineColumns } from '../../../../runtime/nodes/reshape/combine-columns.ts';
import { delimiterCutter, pieceWriter, regexDelimiterCutter } from '../../../../runtime/nodes/reshape/delimited.ts';
import { splitToColumns } from '../../../../runtime/nodes/reshape/split-to-columns.ts';
import { ROUNDS } from '../../../support/rounds.ts';
import { ALL_COLUMNS, randomRows } from '../../binary/random-rows.ts';

const RUNS = { seed: 7, numRuns: 1500 * ROUNDS };
const text = (minLength = 0) =>
  fc.string({ unit: fc.constantFrom('a', '|', ',', "'", ' ', '😀'), minLength, maxLength: 4 });

it('pieces come back as they were written, unless writing them is refused for want of a quote', () => {
  const delimiting = fc
    .record({ delimiter: text(1), quote: fc.constantFrom(undefined, "'", '😀') })
    .filter(({ delimiter, quote }) => quote === undefined || !delimiter.includes(quote));
  let written = 0;
  const property = fc.property(
    delimiting,
    fc.array(fc.option(text()), { minLength: 1, maxLength: 4 }),
    (way, values) => {
      let joined: string;
      try {
        joined = values.map(pieceWriter({ name: 's', type: 'string', nullable: true }, way)).join(way.delimiter);
      } catch (error) {
        expect([way.quote, error.message]).toEqual([undefined, expect.stringContaining('Set "quote"')]);
        return;
      }
      written++;
      expect(delimiterCutter(way, false)(joined, Infinity)).toEqual(values);
    },
  );
  fc.assert(property, RUNS);
  expect(written).toBeGreaterThan(RUNS.numRuns / 2);
});

it('a regex-delimiter cuts as String.split does', () => {
  const regex = fc.constantFrom(/\|/gu, / *,? */gu, /(?:)/gu, /(?=a)/gu, /a+|$/gu);
  const property = fc.property(text(1), text(), regex, (start, end, delimiter) => {
    const pieces = regexDelimiterCutter(delimiter, false)(start + end, Infinity);
    expect(pieces.map((piece) => piece ?? '')).toEqual((start + end).split(delimiter));
  });
  fc.assert(property, RUNS);
});

const isText = ({ type }) => ['string', 'bytes', 'json'].includes(type);

it.each([
  { by: 'delimiter', delimiter: '-', quote: '"', columns: ALL_COLUMNS },
  // Padding cannot be told from spaces or from empty text.
  { by: 'positions', columns: ALL_COLUMNS.filter((column) => !isText(column)) },
  { by: 'json', columns: ALL_COLUMNS },
])('values of every type come back from a column that was combined by $by', ({ columns, ...way }) => {
  const all = [{ name: 'all', type: 'string' }];
  let back;
  const split = splitToColumns(undefined, {
    ...way,
    node: 'split',
    input: all,
    output: columns,
    column: 'all',
    columns: columns.map((column) => ({ ...column, width: 45 })),
    onRow: (row) => (back = row),
  });
  const fields = columns.map(({ name }) => ({ column: name, width: 45 }));
  const combine = combineColumns(undefined, {
    ...way,
    node: 'combine',
    input: columns,
    output: all,
    name: 'all',
    fields,
    onRow: split.add,
  });

  /** JSON has no NaN or infinity, one null, and no spaces between its parts. */
  function holdable(value, { type, nullable }) {
    if (way.by !== 'json' || value === null) return value;
    if (type === 'json') return value === 'null' && nullable ? null : compact(value);
    return type === 'double' && !Number.isFinite(value) ? 0 : value;
  }
  for (const drawn of randomRows(2, 200 * ROUNDS)) {
    const row = Object.fromEntries(columns.map((column) => [column.name, holdable(drawn[column.name], column)]));
    combine.add(row);
    expect(back).toEqual(row);
  }
});
