// Which types `select` converts into which, and which conversions leave a value as it is.

import { formatType, isNumberKind, type ColumnType } from '../../model/values/column.ts';
import { patternFault, temporalKindOf } from '../../model/values/date-pattern.ts';
import { patternWriter } from '../../model/values/pattern-writer.ts';
import { SettingFault } from '../../model/values/setting-fault.ts';

const countsAsNumber = (type: ColumnType) => isNumberKind(type.kind) || type.kind === 'boolean';
const TEMPORAL_PAIRS = ['timestamp date', 'timestamp time', 'date timestamp'];
/** Where every field has all its digits, an int can be cut into them again. */
const DIGITS_ONLY = /^(?:yyyy|uuuu|yy|uu|MM(?!M)|dd|HH|mm|ss|S)+$/;

/** Throws a SettingFault. */
export function checkConversion(from: ColumnType, to: ColumnType, format: string | undefined): void {
  const [written, read] = [temporalKindOf(from), temporalKindOf(to)];
  const other = written ? to.kind : from.kind;
  const takesFormat = (written ?? read) !== undefined && (other === 'string' || other === 'int');
  const pair = `${formatType(from)} to ${formatType(to)}`;
  const isPlain =
    [to.kind, 'string'].includes(from.kind) ||
    to.kind === 'string' ||
    (countsAsNumber(from) && countsAsNumber(to)) ||
    TEMPORAL_PAIRS.includes(`${from.kind} ${to.kind}`);
  if (!isPlain && !takesFormat) throw new SettingFault(['type'], `would convert ${pair}, which only a map can do`);
  if (format === undefined) {
    if (!isPlain) throw new SettingFault(['format'], `is missing: ${pair} needs a pattern, such as yyyyMMdd`);
    return;
  }
  if (!takesFormat) throw new SettingFault(['format'], `is a date pattern, which means nothing from ${pair}`);
  const writer = written && patternWriter(format, written);
  const fault = read ? patternFault(format, read) : writer && 'fault' in writer && writer.fault;
  if (fault) throw new SettingFault(['format'], fault.replace(/\.$/, ''));
  if (other === 'int' && !DIGITS_ONLY.test(format))
    throw new SettingFault(['format'], 'must stand for a fixed number of digits in an int, as yyyyMMdd does');
}

/** Whether each value that converts at all stays the same value, and so keeps its partition and its order. */
export function keepsValues(from: ColumnType, to: ColumnType): boolean {
  if (from.kind === 'decimal' && to.kind === 'decimal') return to.scale >= from.scale;
  return from.kind === to.kind;
}
