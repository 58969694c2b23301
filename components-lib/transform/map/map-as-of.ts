// A lookup that finds the row which holds at some time.

import { canMeet, columnNamed } from '../../../model/column-types.ts';
import { columnExpression } from '../../../model/edits/mapped-columns.ts';
import { typeOf, type ColumnType } from '../../../model/values/column.ts';
import type { InputLink, Surroundings } from '../../component.ts';
import type { ExpressionRequest, ScopeRow } from '../../expression.ts';
import type { MapLookup } from './map-settings.ts';

type Lookup = Pick<MapLookup, 'asOf'> & { readonly input: InputLink };

const isCalendar = ({ kind }: ColumnType) => kind === 'date' || kind === 'timestamp';

/** A date and a timestamp may stand for each other, so the value keeps its own type, or is read as the finer one. */
function valueType(start: ColumnType, source: string, rows: readonly ScopeRow[]): ColumnType {
  if (!isCalendar(start)) return start;
  const [plain] = rows.flatMap(({ name: row, columns }) =>
    columns.filter(({ name: column }) => columnExpression({ row, column }) === source.trim()).map(typeOf),
  );
  return plain === undefined ? { kind: 'timestamp' } : isCalendar(plain) ? plain : start;
}

/** None while the lookup lacks the column. */
export function asOfRequests({ asOf, input }: Lookup, at: number, rows: readonly ScopeRow[]): ExpressionRequest[] {
  const start = input.columns.find(({ name }) => name === asOf?.column);
  if (asOf === undefined || start === undefined) return [];
  const type = valueType(typeOf(start), asOf.value, rows);
  return [{ source: asOf.value, path: ['lookups', at, 'asOf', 'value'], use: { kind: 'key', type }, rows }];
}

export function checkAsOf({ asOf, input }: Lookup, at: number, surroundings: Surroundings): void {
  if (asOf === undefined) return;
  const fault = (setting: string, message: string) => surroundings.fault(['lookups', at, 'asOf', setting], message);
  const start = columnNamed(input.columns, asOf.column);
  const end = asOf.until === undefined ? undefined : columnNamed(input.columns, asOf.until);
  if (['boolean', 'bytes', 'json'].includes(start.type)) {
    fault('column', `must name a date, a time, a number or text, but \`${start.name}\` is ${start.type}.`);
  } else if (end && !canMeet(typeOf(start), typeOf(end))) {
    fault('until', `names a ${end.type} column, but \`${start.name}\` is ${start.type}. Give them one type.`);
  }
  if (end === start) fault('until', 'names the column at which rows start. Name the one at which they end.');
  if (asOf.includesEnd && end === undefined) fault('includesEnd', 'needs an end. Name its column in `until`.');
}
