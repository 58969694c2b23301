import { expect, it } from 'vitest';
import { parseType, typeOf } from '../../../model/values/column.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { formatValue, parseValue } from '../../../model/values/text-form.ts';

it.each([
  ['int', '+007', '7'],
  ['int', '-9223372036854775808', '-9223372036854775808'],
  ['decimal(5,2)', '3.5', '3.50'],
  ['decimal(5,2)', '-0.004', '0.00'],
  ['decimal(38,38)', '1e-38', `0.${'0'.repeat(37)}1`],
  ['double', '0.10', '0.1'],
  ['double', '1E21', '1e+21'],
  ['double', '-0', '-0'],
  ['double', '-Infinity', '-Infinity'],
  ['string(2)', '😀é', '😀é'],
  ['boolean', 'false', 'false'],
  ['date', '0001-01-01', '0001-01-01'],
  ['date', '2000-02-29', '2000-02-29'],
  ['time', '08:05', '08:05:00'],
  ['time', '23:59:59.999999000', '23:59:59.999999'],
  ['timestamp', '9999-12-31T08:05:00.250', '9999-12-31 08:05:00.25'],
  ['timestamp', '2024-01-31 08:05:00.000', '2024-01-31 08:05:00'],
  ['bytes', '/+8=', '/+8='],
  ['json', ' {"id": 9007199254740993} ', '{"id": 9007199254740993}'],
])('%s reads %j and writes %j', (type, text, written) => {
  expect(formatValue(parseValue(text, typeOf({ type })), typeOf({ type }))).toBe(written);
});

it.each([
  ['int', '9223372036854775808'],
  ['int', '1.5'],
  ['int', ''],
  ['decimal(3,2)', '9.995'],
  ['double', '1e999'],
  ['double', '0x10'],
  ['string(2)', 'abc'],
  ['boolean', 'maybe'],
  ['date', '0000-01-01'],
  ['date', '1900-02-29'],
  ['time', '23:59:60'],
  ['time', '08:05:00.0000001'],
  ['timestamp', '2024-01-31T08:05:00+01:00'],
  ['bytes', '*'],
  ['json', '{'],
])('%s refuses %j', (type, text) => {
  expect(() => parseValue(text, typeOf({ type }))).toThrow(RowError);
});

it.each(['decimal', 'decimal(5)', 'decimal(39,0)', 'decimal(2,3)', 'string(0)', 'int(4)', 'varchar'])(
  '%s is no type',
  (text) => expect(parseType(text)).toBeUndefined(),
);
