// From the text of a field to the value of its column.

import { call, literal } from '../../../../components-lib/code.ts';
import { parsed, stored, type TextOptions } from '../../java/column-values.ts';
import { binary, conditional } from '../../java/typescript.ts';
import { called, computed, isDecimal, isNumber, isWhole, present, text, type JavaValue } from '../../java/values.ts';
import { isPrimitive, USUAL_PATTERN, type TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { defaultOf } from '../columns.ts';

export interface Reading extends TextOptions {
  /** Empty text is a fault in a primitive column with no default. Else it gives 0 or false. */
  readonly refusesEmpty?: boolean;
  /** Text that is not empty is trimmed before it is read. */
  readonly trimsLate?: boolean;
}

export interface Field {
  readonly column: TalendColumn;
  readonly value: JavaValue;
  /** It has its value before any field can fail. */
  readonly isCopied?: boolean;
  /** Where the value can fail. */
  readonly risk?: Risk;
}

export interface Risk {
  /** The code of the field's text. */
  readonly text: string;
  /** The code of Java's exception for text that is not empty, or of null. */
  readonly exception?: string;
  readonly refusesEmpty: boolean;
}

export function trimmed(field: JavaValue): JavaValue {
  return called('Java.trim', 'String', field);
}

/** Whether `TRIMALL` or the table `TRIMSELECT` asks for it. */
export function isTrimmed({ settings }: Step, at: number, allIfAbsent = false): boolean {
  return settings.flag('TRIMALL', allIfAbsent) || settings.table('TRIMSELECT')[at]?.TRIM === 'true';
}

/** For where empty text gives the column's default, even in a column of text. */
export function textOrDefault(step: Step, column: TalendColumn, field: JavaValue): Field {
  const empty = defaultOf(step, column);
  return { column, value: computed(binary(field.code, '||', stored(empty, column)), 'String', empty.mayBeNull) };
}

/** Text stays as it is. In any other column, empty text gives the default, and null is a fault. */
export function fieldOf(step: Step, column: TalendColumn, given: JavaValue, reading: Reading): Field {
  if (column.type === 'String') return { column, value: given };
  const options = { scope: step.scope(), ...reading };
  const hasDefault = column.defaultValue !== undefined;
  const refusesEmpty = isPrimitive(column) && !hasDefault && reading.refusesEmpty === true;
  const prepared = (field: JavaValue) => (reading.trimsLate ? trimmed(field) : field);
  const exception = exceptionOf(step, column, prepared(given), options);
  const risk = exception !== undefined || refusesEmpty ? { text: given.code, exception, refusesEmpty } : undefined;
  const field = present(given);
  if (refusesEmpty || (!hasDefault && !isPrimitive(column))) {
    const orNull = computed(binary(field.code, '||', 'null'), 'String', true);
    return { column, risk, value: parsed(prepared(orNull), column, options) };
  }
  const [empty, filled] = [defaultOf(step, column), parsed(prepared(field), column, options)];
  const code = conditional(binary(field.code, '===', '""'), stored(empty, column), stored(filled, column));
  return {
    column,
    risk,
    value: computed(code, column.type, !isPrimitive(column) && (empty.mayBeNull || filled.mayBeNull)),
  };
}

function exceptionOf(step: Step, column: TalendColumn, field: JavaValue, options: TextOptions): string | undefined {
  const { type, pattern = USUAL_PATTERN } = column;
  const { thousands = '', decimal = '.', decode = type === 'Byte' } = options;
  if (type === 'Date')
    return call('Talend.dateFault', field.code, step.java(pattern).code, options.strictDates ? 'false' : undefined);
  if (!isNumber(column)) return undefined;
  const isMarked = thousands !== '' || decimal !== '.';
  const digits = isMarked ? called('Talend.withoutMarks', 'String', field, text(thousands), text(decimal)) : field;
  return call(
    'Talend.numberFault',
    digits.code,
    literal(isDecimal(column) ? 'BigDecimal' : type),
    decode && isWhole(column) ? 'true' : undefined,
  );
}

/** For a record whose number of fields is checked. */
export function countFault(isShort: string, isLong: string): string {
  return conditional(isShort, '"Column(s) missing"', conditional(isLong, '"Too many columns"', 'null'));
}
