// The columns of the maps that stand beside readers and writers.

import { blankOf, stored } from '../../java/column-values.ts';
import { columnValue, type JavaValue } from '../../java/values.ts';
import { columnTypeOf, type TalendColumn } from '../../schema.ts';
import type { Pipe, Step, Tail } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';

export interface MapColumn {
  readonly name: string;
  readonly type?: string;
  readonly value: string;
}

export function mapColumn(column: TalendColumn, value: JavaValue): MapColumn {
  return { name: column.name, type: columnTypeOf(column), value: stored(value, column) };
}

export function intoMap(pipe: Pipe, columns: readonly MapColumn[], role?: string): Tail {
  return pipe.into({ component: 'map', outputs: [{ name: 'out', columns }] }, role);
}

/** What a column gets where it is given nothing. */
export function defaultOf(step: Step, column: TalendColumn): JavaValue {
  return column.defaultValue === undefined ? blankOf(column) : step.java(column.defaultValue);
}

export function valueOrDefault(step: Step, column: TalendColumn, source = ''): JavaValue {
  return source.trim() === '' ? defaultOf(step, column) : step.java(source);
}

/** The name of the input's column of text that a setting picks. */
export function sourceColumn(step: Step, setting: string): string {
  const wanted = step.settings.raw(setting);
  if (step.input().columns.some(({ name, type }) => name === wanted && type === 'String')) return wanted;
  throw new Unconvertible(`Its input has no column of text that is called \`${wanted}\`.`);
}

/** The input's column of the same name, on a link that has the input's columns. */
export function inputValue(step: Step, link: string, column: TalendColumn): JavaValue {
  const source = step.input().columns.find(({ name }) => name === column.name);
  return source ? columnValue(link, source) : blankOf(column);
}

export function copiedColumns(step: Step, link: string, columns = step.columns()): MapColumn[] {
  return columns.map((column) => mapColumn(column, inputValue(step, link, column)));
}

export function keepsSchema(step: Step): boolean {
  const [own, given] = [step.columns(), step.input().columns];
  const isSame = ({ name, type, nullable }: TalendColumn, at: number) =>
    given[at]?.name === name && given[at].type === type && (nullable || !given[at].nullable || type === 'String');
  return own.length === given.length && own.every(isSame);
}
