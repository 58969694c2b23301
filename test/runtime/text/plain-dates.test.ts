import { expect, test } from 'vitest';
import { isPlainDate, isPlainTime } from '../../../runtime/text/plain-dates.ts';

const viewOf = (text: string) => new DataView(Uint8Array.from(Buffer.from(text, 'latin1')).buffer);
const HUNDRED = Array.from({ length: 100 }, (_unused, number) => String(number).padStart(2, '0'));

/** The text with each of its bytes changed to each other one. */
const misspelt = (text: string) =>
  Array.from({ length: 256 * text.length }, (_unused, at) =>
    [...text].with(at >> 8, String.fromCharCode(at & 255)).join(''),
  );

function isDate(text: string): boolean {
  const time = /^(?!0000)\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}

test('a plain date is any real one but 29 February', () => {
  const dates = ['0000', '0001', '2023', '2024', '9999'].flatMap((year) =>
    HUNDRED.flatMap((month) => HUNDRED.map((day) => `${year}-${month}-${day}`)),
  );
  const texts = [...dates, ...misspelt('2024-10-31'), ...misspelt('1999-09-09')];
  expect(texts.filter((text) => isPlainDate(viewOf(text), 0))).toEqual(
    texts.filter((text) => isDate(text) && !text.endsWith('02-29')),
  );
});

test('a plain time is any from 00:00:00 to 23:59:59', () => {
  const times = HUNDRED.flatMap((one) => HUNDRED.flatMap((other) => [`${one}:${other}:00`, `23:${one}:${other}`]));
  const texts = [...times, ...misspelt('23:59:59'), ...misspelt('00:00:00')];
  expect(texts.filter((text) => isPlainTime(viewOf(text), 0))).toEqual(
    texts.filter((text) => /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d$/.test(text)),
  );
});
