// From the text of a field to the value of its column.

import { call } from '../../../../components-lib/code.ts';
import { parsed, stored, type TextOptions } from '../../java/column-values.ts';
import type { JavaValue } from '../../java/value.ts';
import { isPrimitive, type TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { defaultOf, textValue } from './map-columns.ts';

export interface Reading extends TextOptions {
  /** Empty text is a fault in a primitive column with no default. Else it gives 0 or false. */
  readonly refusesEmpty?: boolean;
}

export interface Field {
  readonly column: TalendColumn;
  readonly value: JavaValue;
  /** Where the value can fail: the code of the text that it is read from, and how. */
  readonly source?: { readonly text: string; readonly reading: Reading };
}

export function trimmed(text: JavaValue): JavaValue {
  return textValue(call('Java.trim', text.code), text.mayBeNull);
}

/** Whether `TRIMALL` or the table `TRIMSELECT` asks for it. */
export function isTrimmed({ settings }: Step, at: number, allIfAbsent = false): boolean {
  return settings.flag('TRIMALL', allIfAbsent) || settings.table('TRIMSELECT')[at]?.TRIM === 'true';
}

const grouped = (code: string) => (/^("[^"]*"|[\w.]+)$/.test(code) ? code : `(${code})`);

/** Empty text gives the column's default. `text` may be null only for a column of text. */
export function fieldOf(step: Step, column: TalendColumn, text: JavaValue, reading: Reading): Field {
  const { type } = column;
  const hasDefault = column.defaultValue !== undefined;
  const empty = defaultOf(step, column);
  if (type === 'String') {
    const value = hasDefault ? textValue(`${text.code} || ${grouped(stored(empty, column))}`, empty.mayBeNull) : text;
    return { column, value };
  }
  const options = { scope: step.scope(), ...reading };
  const refusesEmpty = isPrimitive(column) && !hasDefault && reading.refusesEmpty === true;
  const canFail = refusesEmpty || !/^(Boolean|Character|List|byte\[\])$/.test(type);
  const source = canFail ? { text: text.code, reading: { ...options, refusesEmpty } } : undefined;
  if (refusesEmpty || (!hasDefault && !isPrimitive(column))) {
    return { column, source, value: parsed(textValue(`${text.code} || null`, true), column, options) };
  }
  const filled = parsed(text, column, options);
  const code = `${text.code} === "" ? ${stored(empty, column)} : ${stored(filled, column)}`;
  const mayBeNull = !isPrimitive(column) && (empty.mayBeNull || filled.mayBeNull);
  return { column, source, value: { code, type, mayBeNull } };
}
