// The two tables of tAggregateRow and tAggregateSortedRow, and the functions that both compute alike.

import { asNumber, parsed, printed } from '../../java/column-values.ts';
import { asText } from '../../java/conversions.ts';
import { binary } from '../../java/typescript.ts';
import { computed, present, type JavaValue } from '../../java/values.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { columnNamed } from '../columns.ts';
import type { Aggregation } from './aggregation.ts';
import { folded } from './totals.ts';
import { listable } from './values.ts';

export interface Operation {
  readonly fn: string;
  readonly input: TalendColumn;
  readonly output: TalendColumn;
  /** The input's value in a row. */
  readonly value: JavaValue;
  readonly ignoresNull: boolean;
  readonly plan: Aggregation;
}

export function groupKeys(step: Step): { input: TalendColumn; output?: TalendColumn }[] {
  return step.settings.table('GROUPBYS').map(({ INPUT_COLUMN, OUTPUT_COLUMN }) => ({
    input: columnNamed(step.input().columns, INPUT_COLUMN),
    output: step.columns().find(({ name }) => name === OUTPUT_COLUMN),
  }));
}

/** Assigns the keys and the operations in the order of the schema, so that the aggregate's columns mostly have it too. */
export function assignAll(
  step: Step,
  plan: Aggregation,
  compute: (operation: Operation) => JavaValue | undefined,
  keyAs = throughText,
): void {
  for (const { input, output } of groupKeys(step))
    if (output) plan.assign(output, () => keyAs(plan.key(input), input, output));
  const operations = step.settings.table('OPERATIONS').map((row): Operation => {
    const [input, output] = [
      columnNamed(step.input().columns, row.INPUT_COLUMN),
      columnNamed(step.columns(), row.OUTPUT_COLUMN),
    ];
    return {
      fn: row.FUNCTION ?? '',
      input,
      output,
      value: plan.read(input),
      ignoresNull: row.IGNORE_NULL === 'true',
      plan,
    };
  });
  for (const column of step.columns()) {
    for (const operation of operations) if (operation.output === column) plan.assign(column, () => compute(operation));
  }
}

/** How tAggregateSortedRow puts a value into a column of another type. Null becomes the text `null`, and empty text null. */
export function throughText(value: JavaValue, from: TalendColumn, to: TalendColumn): JavaValue {
  if (isSameType(from, to)) return value;
  const written = from.type === 'byte[]' ? present(printed(value, from)) : asText(value);
  if (to.type !== 'String') return parsed(written, to);
  const mayBeEmpty = from.type === 'String' || from.type === 'byte[]';
  if (mayBeEmpty && to.defaultValue !== undefined)
    throw new Unconvertible(
      `It gives \`${to.name}\` its default for empty text. Remove the default, or match the types.`,
    );
  return mayBeEmpty ? computed(binary(written.code, '||', 'null'), 'String', true) : written;
}

export function isSameType(a: TalendColumn, b: TalendColumn): boolean {
  return a.type === b.type && a.isObject === b.isObject;
}

export function keepsNulls({ value, ignoresNull }: Operation): boolean {
  return value.mayBeNull && !ignoresNull;
}

export function count(operation: Operation): JavaValue {
  const { plan, value, ignoresNull } = operation;
  return plan.gather({ function: 'count' }, value.mayBeNull && ignoresNull ? value : undefined, 'Integer');
}

export function distinctCount(operation: Operation): JavaValue {
  const wanted = { function: 'count-distinct', keepNulls: keepsNulls(operation) } as const;
  return operation.plan.gather(wanted, operation.value, 'Integer');
}

export function end(operation: Operation, which: 'first' | 'last'): JavaValue {
  const { plan, value, input } = operation;
  return plan.gather({ function: which, keepNulls: keepsNulls(operation) }, value, input.type);
}

/** The condition that a group begins with null. */
export function beginsWithNull(operation: Operation): string {
  return `${end({ ...operation, ignoresNull: false }, 'first').code} === null`;
}

export function extreme({ plan, value, input }: Operation, which: 'min' | 'max'): JavaValue {
  if (input.type !== 'DecimalText') return plan.gather({ function: which }, value, input.type);
  const numberIn = (name: string) => asNumber(computed(name, 'DecimalText')).code;
  const choice = `(best, item) => (${numberIn('item')} ${which === 'min' ? '<' : '>'} ${numberIn('best')} ? item : best)`;
  return folded(plan, value, choice, 'DecimalText');
}

export function list(operation: Operation, separator: string): JavaValue {
  const wanted = { function: 'list', separator, nullText: keepsNulls(operation) ? 'null' : undefined } as const;
  return operation.plan.gather(wanted, listable(operation.value), 'String');
}
