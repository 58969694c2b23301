import { expect, it } from 'vitest';
import { parseJsonText } from '../../model/json-text.ts';

it.each([
  ['{ "a": NaN }', 8, '"NaN" is no value.'],
  ['{ "a": “b” }', 8, '"“b”" is no value. Names and texts stand in plain double quotes.'],
  ['[1, ]', 5, 'is there a comma too many?'],
  ['["a\tb"]', 2, 'a tab in a text must be written \\t.'],
])('%s is refused with its cause', (text, column, cause) => {
  expect(parseJsonText(text)).toEqual({ broken: { line: 1, column, message: expect.stringContaining(cause) } });
});
