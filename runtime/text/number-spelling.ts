// Numbers as people write them: with either decimal mark, grouped, and as amounts of money.

import { currencyOf, readAmount } from './amount-spelling.ts';
import type { Choice, Question, Readings } from './convention.ts';

const WITH_POINT =
  /^[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[1-9]\d{0,2}([, '’\xa0\u2009\u202f])\d{3}(?:\1\d{3})*(?:\.\d+)?)$/i;
const WITH_COMMA =
  /^[+-]?(?:(?:\d+(?:,\d+)?|,\d+)(?:e[+-]?\d+)?|[1-9]\d{0,2}([. '’\xa0\u2009\u202f])\d{3}(?:\1\d{3})*(?:,\d+)?)$/i;

/** Lakhs and crores: 12,34,567. */
const INDIAN = /^[+-]?[1-9]\d?(,)(?:\d\d,)+\d{3}(?:\.\d+)?$/;
const FULL_WIDTH = /[＋-．０-９]/g;

function readWith(spelling: RegExp, text: string): string | undefined {
  const match = spelling.exec(text);
  if (match === null) return undefined;
  const group = match[1];
  return (group === undefined ? text : text.replaceAll(group, '')).replace(',', '.');
}

function readPlain(text: string): Readings {
  return [readWith(WITH_POINT, text) ?? readWith(INDIAN, text), readWith(WITH_COMMA, text)];
}

export const DECIMAL_MARK: Question = {
  choices: ['a decimal point', 'a decimal comma'],
  read(text) {
    const signed = text.replace('\u2212', '-').replace(FULL_WIDTH, (wide) => wide.normalize('NFKC'));
    const readings = readPlain(signed);
    if (readings[0] !== undefined || readings[1] !== undefined) return readings;
    const amount = readAmount(signed);
    return amount ? readPlain(amount.number) : readings;
  },
  // Money seldom has three decimals, so 1.234 € is no case for a default.
  hasDefault: (text) => text.includes('.') && currencyOf(text) === undefined,
  alike: () => true,
  advice: () => 'Set "decimalMark" to "." or ",".',
};

/** The answer to `DECIMAL_MARK` that a reader's setting gives. */
export function choiceOfMark(setting: '.' | ',' | undefined): Choice | undefined {
  return setting && (setting === '.' ? 0 : 1);
}

/** The doubles that have no digits, as JavaScript, Python, R and databases write them. */
export function readNonFinite(text: string): number | undefined {
  if (/^nan$/i.test(text)) return NaN;
  if (!/^[+-]?inf(inity)?$/i.test(text)) return undefined;
  return text.startsWith('-') ? -Infinity : Infinity;
}
