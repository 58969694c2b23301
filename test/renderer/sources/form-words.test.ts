import { expect, it } from 'vitest';
import { componentOutlines } from '../../../components-lib/index.ts';
import { inFormWords } from '../../../renderer/sources/form-words.ts';

it.each([
  ['read-csv', 'If its letters look wrong, set "encoding".', 'If its letters look wrong, set “Encoding”.'],
  ['read-csv', 'If it is a row, set "header" to false.', 'If it is a row, set “Header” to off.'],
  ['read-csv', 'Set "trailingDelimiter" to true.', 'Set “Trailing delimiter” to yes.'],
  ['read-csv', 'Check "recordEnd" and "quote".', 'Check “Record end” and “Quote”.'],
  ['read-csv', 'To read dates, set its "format" to dd.MM.yy.', 'To read dates, set its “Format” to dd.MM.yy.'],
  ['read-csv', 'Set "sheet" to true.', 'Set "sheet" to true.'],
  [
    'read-xlsx',
    'The sheet "range" is read. For another, set "sheet": there is also "header".',
    'The sheet "range" is read. For another, set “Sheet”: there is also "header".',
  ],
])('names the fields of %s in: %s', (component, message, shown) => {
  expect(inFormWords(message, componentOutlines().find(({ name }) => name === component)?.settings)).toBe(shown);
});
