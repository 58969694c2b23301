import { expect, it } from 'vitest';
import { checkConversion } from '../../../../components-lib/transform/conversions.ts';
import { parseType } from '../../../../model/values/column.ts';
import { parseValue } from '../../../../model/values/text-form.ts';
import { conversion } from '../../../../runtime/nodes/rows/conversion.ts';
import { randomSource } from '../../../partitioning/random-job.ts';

function convert(from, value, to, format?) {
  checkConversion(parseType(from), parseType(to), format);
  return conversion(parseType(from), parseType(to), format)(value);
}

it.each([
  ['string', ' 42 ', 'int', 42],
  ['string', '-0', 'int', 0],
  ['string', '9223372036854775807', 'int', '9223372036854775807'],
  ['string', '1.005', 'decimal(5,2)', 1.01],
  ['string', ' ', 'date', null],
  ['string', ' ', 'string(1)', ' '],
  ['string', 'Yes', 'boolean', true],
  ['string', '{"a": 1}', 'json', '{"a": 1}'],
  ['string', 'AQI=', 'bytes', Uint8Array.of(1, 2)],
  ['decimal(5,2)', 1.5, 'string', '1.50'],
  ['decimal(5,2)', -1.25, 'decimal(3,1)', -1.3],
  ['decimal(5,2)', 2, 'int', 2],
  ['int', '9007199254740993', 'decimal(20,1)', '9007199254740993'],
  ['int', '9007199254740993', 'double', 2 ** 53],
  ['double', 1e18, 'int', '1000000000000000000'],
  ['double', 0.1 + 0.2, 'decimal(20,17)', '0.30000000000000004'],
  ['boolean', true, 'decimal(3,1)', 1],
  ['int', 0, 'boolean', false],
  ['date', '2024-01-31', 'timestamp', '2024-01-31 00:00:00'],
  ['timestamp', '2024-01-31 08:05:00.5', 'date', '2024-01-31'],
  ['timestamp', '2024-01-31 08:05:00.5', 'time', '08:05:00.5'],
])('%s %j to %s is %j', (from, value, to, wanted) => expect(convert(from, value, to)).toEqual(wanted));

it.each([
  ['string', '31.1.2024', 'date', 'dd.MM.yyyy', '2024-01-31'],
  ['int', 20240131, 'date', 'yyyyMMdd', '2024-01-31'],
  ['int', 500, 'time', 'HHmmss', '00:05:00'],
  ['date', '2024-01-31', 'int', 'yyyyMM', 202401],
  ['date', '2024-09-01', 'string', "EEEE, d MMM ''yy", "Sunday, 1 Sep '24"],
  ['time', '00:05:00', 'string', 'h:mm a', '12:05 AM'],
  ['timestamp', '2024-01-31 20:05:09.25', 'string', "yyyy-MM-dd'T'HH:mm:ss.SSS", '2024-01-31T20:05:09.250'],
])('%s %j to %s by %s is %j', (from, value, to, format, wanted) =>
  expect(convert(from, value, to, format)).toBe(wanted),
);

it.each([
  ['string', '1,5', 'double', undefined, 'is not a number'],
  ['string', '1.5', 'int', undefined, 'has a fraction'],
  ['double', NaN, 'int', undefined, 'not a finite number'],
  ['double', 1e19, 'int', undefined, 'does not fit an int'],
  ['int', 1000, 'decimal(5,2)', undefined, 'does not fit'],
  ['int', 1000, 'string(3)', undefined, 'too many'],
  ['int', 2, 'boolean', undefined, 'is not 0 or 1'],
  ['int', 240131, 'date', 'yyyyMMdd', 'is not a date'],
  ['string', '30.02.2024', 'date', 'dd.MM.yyyy', 'is not a date'],
])('%s %j is no %s', (from, value, to, format, message) =>
  expect(() => convert(from, value, to, format)).toThrow(message),
);

it('reads short numbers as the general parser does', () => {
  const { below, pick } = randomSource(1);
  const digits = (most) => Array.from({ length: 1 + below(most) }, () => below(10)).join('');
  for (let round = 0; round < 2000; round++) {
    const [text, type] = [`${pick(['', '-'])}${digits(10)}.${digits(7)}`, `decimal(20,${below(8)})`];
    expect(convert('string', text, type), text).toBe(parseValue(text, parseType(type)));
  }
});
