// What SQL databases, Talend and spreadsheets call our types.

import { MAX_PRECISION, parseType } from './column.ts';

const NAMES: readonly (readonly [RegExp, string])[] = [
  [/^(n?(var)?char(acter)?2?( varying)?|(tiny|medium|long|n)?text|n?clob|str(ing)?)$/, 'string'],
  [/^(enum|set|uuid|uniqueidentifier|xml|object)$/, 'string'],
  [/^((tiny|small|medium|big)?int(eger)?\d{0,2}|long|short|byte|(big|small)?serial|year)$/, 'int'],
  [/^(dec(imal)?|numeric|number|bigdecimal|(small)?money|currency)$/, 'decimal'],
  [/^(double( precision)?|float\d{0,2}|real)$/, 'double'],
  [/^(bool(ean)?|bit)$/, 'boolean'],
  [/^date$/, 'date'],
  [/^time$/, 'time'],
  [/^(timestamp|(small)?datetime2?)$/, 'timestamp'],
  [/^(bytes|bytea|byte\[\]|(var)?binary|(tiny|medium|long)?blob|raw)$/, 'bytes'],
  [/^jsonb?$/, 'json'],
];

/** For a decimal whose digits are not given. */
const USUAL_DECIMAL = 'decimal(18,4)';

/** `string(20)` for `VARCHAR(20)`, and `int` for Talend's `id_Integer`. */
export function typeFromName(written: string): string | undefined {
  const text = written.trim().toLowerCase();
  const [, first, second = '0'] = /\(\s*(\d+)\s*(?:,\s*(\d+)\s*)?(?:byte|char)?\)/.exec(text) ?? [];
  const name = text
    .replace(/^id_|\(.*\)|\b(unsigned|signed|zerofill|without time zone)\b|\|.*/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  const kind = NAMES.find(([names]) => names.test(name))?.[1];
  if (name === 'bigint' && text.includes('unsigned')) return 'decimal(20,0)';
  if (name === 'bit' && Number(first) > 1) return 'int';
  if (kind === 'string' && Number(first) > 0) return `string(${Number(first)})`;
  if (kind !== 'decimal') return kind;
  if (first === undefined) return USUAL_DECIMAL;
  const type = `decimal(${Number(first)},${Number(second)})`;
  return Number(first) <= MAX_PRECISION && parseType(type) ? type : undefined;
}
