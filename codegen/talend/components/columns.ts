// Finds the columns that a node's settings name, and what values they have.

import { blankOf } from '../java/column-values.ts';
import { orElse } from '../java/conversions.ts';
import type { JavaRow, JavaScope } from '../java/scope.ts';
import { columnValue, type JavaValue } from '../java/values.ts';
import { isPrimitive, type TalendColumn } from '../schema.ts';
import type { Step } from '../step.ts';
import { Unconvertible } from '../unconvertible.ts';

export function columnNamed(columns: readonly TalendColumn[], name = ''): TalendColumn {
  const column = columns.find((one) => one.name === name);
  if (column) return column;
  throw new Unconvertible(`It names the column \`${name}\`, which its schemas lack. Mend that in Talend.`);
}

export function requireColumns(columns: readonly unknown[]): void {
  if (columns.length === 0) throw new Unconvertible('Its schema has no columns. Give it some in Talend.');
}

/** For an expression of a node that calls its input `row`. */
export function inputAsRow({ inputs }: Step): JavaScope['rows'] {
  return Object.fromEntries(inputs.map(({ connection, columns }) => [connection.label, { name: 'row', columns }]));
}

/** The name of the input's column of text that a setting picks. */
export function sourceColumn(step: Step, setting: string): string {
  const wanted = step.settings.raw(setting);
  if (step.input().columns.some(({ name, type }) => name === wanted && type === 'String')) return wanted;
  throw new Unconvertible(`Its input has no column of text that is called \`${wanted}\`.`);
}

export function valueIn(row: JavaRow, column: TalendColumn): JavaValue {
  return row.read?.(column) ?? columnValue(row.name, column);
}

/** The row, with other values for some columns. */
export function withValues(row: JavaRow, values: ReadonlyMap<string, JavaValue>): JavaRow {
  return { ...row, read: (column) => values.get(column.name) ?? valueIn(row, column) };
}

/** Our null, as what Java has before anything is assigned: 0 or false in a primitive. */
export function orBlank(value: JavaValue, column: TalendColumn): JavaValue {
  return isPrimitive(column) ? orElse(value, blankOf(column)) : value;
}

/** A column of a row that may be all nulls. */
export function valueOrBlank(row: string, column: TalendColumn): JavaValue {
  return orBlank(columnValue(row, { ...column, nullable: true }), column);
}

/** A lookup that may have found nothing. */
export function orMissed(row: JavaRow): JavaRow {
  return { ...row, read: (column) => valueOrBlank(row.name, column) };
}

/** The row's column of the same name, or else a blank. */
export function valueByName(row: JavaRow, column: TalendColumn): JavaValue {
  const source = row.columns.find(({ name }) => name === column.name);
  return source ? valueIn(row, source) : blankOf(column);
}

/** The same on a link that has the input's columns. */
export function inputValue(step: Step, link: string, column: TalendColumn): JavaValue {
  return valueByName({ name: link, columns: step.input().columns }, column);
}

/** What a column gets where it is given nothing. */
export function defaultOf(step: Step, column: TalendColumn): JavaValue {
  return column.defaultValue === undefined ? blankOf(column) : step.java(column.defaultValue);
}

export function valueOrDefault(step: Step, column: TalendColumn, source = ''): JavaValue {
  return source.trim() === '' ? defaultOf(step, column) : step.java(source);
}

/** Whether the input's rows fit the node's own schema as they are. */
export function keepsSchema(step: Step): boolean {
  const [own, given] = [step.columns(), step.input().columns];
  const isSame = ({ name, type, nullable }: TalendColumn, at: number) =>
    given[at]?.name === name && given[at].type === type && (nullable || !given[at].nullable || type === 'String');
  return own.length === given.length && own.every(isSame);
}

export function hasSameColumns(a: readonly TalendColumn[], b: readonly TalendColumn[]): boolean {
  const outline = (columns: readonly TalendColumn[]) =>
    columns.map((column) => `${column.name} ${column.type} ${String(isPrimitive(column))}`).join();
  return outline(a) === outline(b);
}
