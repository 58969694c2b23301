// What a tMap's expressions read, by the names that they have in Java.

import { blankOf } from '../../../java/column-values.ts';
import type { JavaRow } from '../../../java/scope.ts';
import type { JavaValue } from '../../../java/values.ts';
import type { TalendColumn } from '../../../schema.ts';
import type { Step } from '../../../step.ts';
import { typeConverted } from '../type-conversions.ts';

export type Rows = Readonly<Record<string, JavaRow>>;

/** What a cell gives its column. A tMap can be told to convert a cell that is only a column of another type. */
export function entryValue(step: Step, rows: Rows, column: TalendColumn, source = ''): JavaValue {
  if (source === '') return blankOf(column);
  const value = step.java(source, rows);
  if (!step.settings.flag('ENABLE_AUTO_CONVERT_TYPE')) return value;
  const from = Object.entries(rows).flatMap(([name, row]) =>
    row.columns.filter((one) => source === `${name}.${one.name}`),
  )[0];
  const isConverted =
    from && !column.isObject && from.type !== column.type && ![from.type, column.type].includes('Date');
  return isConverted ? typeConverted(step, value, from, column).value : value;
}
