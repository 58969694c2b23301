import fc from 'fast-check';
import { expect, test } from 'vitest';
import { typeOf } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { formatValue } from '../../../model/values/text-form.ts';
import { formatWide, parseWide, rescale } from '../../../model/values/wide-decimal.ts';
import { RecordFormatter } from '../../../runtime/csv/write/record-formatter.ts';
import { OutputBuffer } from '../../../runtime/files/write/output-buffer.ts';

const units = fc.oneof(
  fc.integer(),
  fc.bigInt({ min: -(10n ** 17n), max: 10n ** 17n }),
  fc
    .tuple(
      fc.constantFrom(0, 2 ** 31, ...Array.from({ length: 16 }, (_unused, power) => 10 ** power)),
      fc.integer({ min: -1, max: 1 }),
      fc.constantFrom(1, -1),
    )
    .map(([base, step, sign]) => sign * (base + step)),
);
const text = fc.oneof(
  fc.string({ unit: fc.constantFrom('a', 'b', ',', '"', '\n', '\r', 'é', '😀', ' ', '\t', '¬', '\0'), maxLength: 4 }),
  fc
    .tuple(fc.nat(50), fc.constantFrom('', ',', '"', '\n', 'é'), fc.nat(9))
    .map(([before, odd, after]) => 'x'.repeat(before) + odd + 'y'.repeat(after)),
  fc.integer({ min: 1, max: 9000 }).map((length) => 'x'.repeat(length)),
);
const column = fc.oneof(
  fc.constant(['string', text]),
  fc.constant(['boolean', fc.boolean()]),
  fc.constant([
    'double',
    fc.oneof(
      fc.double(),
      fc.tuple(units, fc.nat(9)).map(([value, scale]) => Number(`${value}e-${scale}`)),
    ),
  ]),
  fc.constant(['int', units.map((value) => exact.parse(String(value)))]),
  fc
    .integer({ min: 0, max: 18 })
    .map((scale) => [`decimal(38,${scale})`, units.map((value) => exact.parse(`${value}e-${scale}`))]),
);
const tablesOf = (minLength, maxLength) =>
  fc
    .array(column, { minLength, maxLength })
    .chain((types) => fc.tuple(fc.constant(types), fc.array(fc.tuple(...types.map(([, value]) => fc.option(value))))));

function simpleCell(value, type) {
  if (value === null) return '';
  const { scale } = typeOf({ type });
  const cell =
    scale === undefined
      ? formatValue(value, typeOf({ type }))
      : formatWide(rescale(parseWide(String(value)), scale, 'half-away'));
  return cell === '' || /[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

test.for([
  [1, 4, 3000],
  [15, 40, 150],
])(
  'a compiled row of %i to %i columns is the text forms of its values, quoted where needed',
  ([least, most, numRuns]) => {
    fc.assert(
      fc.property(tablesOf(least, most), fc.constantFrom('lf', 'crlf'), ([types, rows], lineEnd) => {
        const columns = types.map(([type], at) => ({ name: String(at), type, nullable: true }));
        const out = new OutputBuffer();
        const style = { delimiter: ',', lineEnd, quoting: 'needed', nullValue: '', decimalMark: '.', excel: false };
        rows.forEach(new RecordFormatter(out, columns, style).passStart().rowWriter());
        const lines = rows.map((row) => row.map((value, at) => simpleCell(value, types[at][0])).join());
        expect(Buffer.concat(out.takeAll()).toString()).toBe(
          lines.map((line) => line + (lineEnd === 'lf' ? '\n' : '\r\n')).join(''),
        );
      }),
      { seed: 11, numRuns },
    );
  },
);
