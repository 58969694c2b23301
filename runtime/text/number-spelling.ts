// Numbers as people write them: with either decimal mark, and grouped in threes.

import type { Question } from './convention.ts';

const WITH_POINT =
  /^[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[1-9]\d{0,2}([, '’\xa0\u2009\u202f])\d{3}(?:\1\d{3})*(?:\.\d+)?)$/i;
const WITH_COMMA =
  /^[+-]?(?:(?:\d+(?:,\d+)?|,\d+)(?:e[+-]?\d+)?|[1-9]\d{0,2}([. '’\xa0\u2009\u202f])\d{3}(?:\1\d{3})*(?:,\d+)?)$/i;

function readWith(spelling: RegExp, text: string): string | undefined {
  const match = spelling.exec(text);
  if (match === null) return undefined;
  const group = match[1];
  return (group === undefined ? text : text.replaceAll(group, '')).replace(',', '.');
}

export const DECIMAL_MARK: Question = {
  choices: ['a decimal point', 'a decimal comma'],
  read(text) {
    const signed = text.replace('\u2212', '-');
    return [readWith(WITH_POINT, signed), readWith(WITH_COMMA, signed)];
  },
  hasDefault: (text) => text.includes('.'),
  alike: () => true,
  advice: () => 'Set "decimalMark" to "." or ",".',
};

/** The doubles that have no digits, as JavaScript, Python, R and databases write them. */
export function readNonFinite(text: string): number | undefined {
  if (/^nan$/i.test(text)) return NaN;
  if (!/^[+-]?inf(inity)?$/i.test(text)) return undefined;
  return text.startsWith('-') ? -Infinity : Infinity;
}
