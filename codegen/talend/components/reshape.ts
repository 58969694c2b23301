// The maps and selects that stand around a converter's own node, and give rows the columns that they need.

import { member } from '../../../components-lib/code.ts';
import type { MapOutput } from '../../../components-lib/transform/map/map-settings.ts';
import { namesOf } from '../../../model/column-types.ts';
import type { JobNode } from '../../../model/job.ts';
import type { Flow } from '../conversion.ts';
import { blankOf, stored } from '../java/column-values.ts';
import type { JavaRow } from '../java/scope.ts';
import type { JavaValue } from '../java/values.ts';
import { columnTypeOf, type TalendColumn } from '../schema.ts';
import type { Pipe, Step, Tail } from '../step.ts';
import { inputValue, requireColumns, valueByName } from './columns.ts';

export type MapColumn = MapOutput['columns'][number];

/** For a Talend node that, as it is set, only hands its rows on. */
export const PASS_ON: JobNode = { component: 'select', others: 'keep' };

/** Java's assignment of a value to a column. */
export function mapColumn(column: TalendColumn, value: JavaValue): MapColumn {
  return { name: column.name, type: columnTypeOf(column), value: stored(value, column) };
}

/** The same, with no type where it only copies a column of `rows` that has that type. */
export function outputColumn(column: TalendColumn, value: JavaValue, rows: readonly JavaRow[]): MapColumn {
  const made = mapColumn(column, value);
  const isCopy = rows.some(({ name, columns }) =>
    columns.some((one) => member(name, one.name) === made.value && columnTypeOf(one) === made.type),
  );
  return isCopy ? { name: made.name, value: made.value } : made;
}

export function plainCopies(link: string, names: Iterable<string>): MapColumn[] {
  return Array.from(names, (name) => ({ name, value: member(link, name) }));
}

/** Which of a link's columns it only copies, if any. */
export function copiedFrom(link: string, given: readonly string[], { type, value }: MapColumn): string | undefined {
  return type === undefined ? given.find((name) => member(link, name) === value) : undefined;
}

/** Each column gets what `own` gives, or else the row's column of its name, or else stays blank. */
export function copiedByName(
  row: JavaRow,
  columns: readonly TalendColumn[],
  own?: (column: TalendColumn) => JavaValue | undefined,
): MapColumn[] {
  return columns.map((column) => outputColumn(column, own?.(column) ?? valueByName(row, column), [row]));
}

/** Each column takes that of `schema` in its place, which the row has under the same name. */
export function copiedByPlace(
  row: JavaRow,
  columns: readonly TalendColumn[],
  schema = row.columns,
  change: (value: JavaValue, from: TalendColumn, to: TalendColumn) => JavaValue = (value) => value,
): MapColumn[] {
  return columns.map((column, at) => {
    const from = schema[at];
    const value = from ? change(valueByName(row, { ...column, name: from.name }), from, column) : blankOf(column);
    return outputColumn(column, value, [row]);
  });
}

/** The node's own columns, from a link that has the input's. */
export function copiedColumns(step: Step, link: string): MapColumn[] {
  return step.columns().map((column) => mapColumn(column, inputValue(step, link, column)));
}

export function mapNode(columns: readonly MapColumn[], filter?: string): JobNode {
  return { component: 'map', ...(filter !== undefined && { filter }), outputs: [{ name: 'out', columns }] };
}

/** The simplest node that makes these columns of those that a link has. Undefined if they are the same. */
export function reshaping(link: string, given: readonly string[], made: readonly MapColumn[]): JobNode | undefined {
  const sources = made.map((column) => copiedFrom(link, given, column));
  const isSame =
    made.length === given.length && made.every(({ name }, at) => name === given[at] && name === sources[at]);
  if (isSame) return undefined;
  requireColumns(made);
  if (sources.includes(undefined)) return mapNode(made);
  const columns = made.map(({ name }, at) => ({ column: sources[at], ...(name !== sources[at] && { name }) }));
  return { component: 'select', columns };
}

/** Adds that node, if one is needed. */
export function reshaped<Rows extends Pipe>(
  rows: Rows,
  given: readonly string[],
  made: readonly MapColumn[],
  role: string,
): Rows | Tail {
  const node = reshaping(rows.link, given, made);
  return node ? rows.into(node, role) : rows;
}

/** Starts flows whose columns are copied by name from `given`. The tail has the columns `all`. */
export function giveByName(
  tail: Tail,
  flows: readonly Flow[],
  given: readonly TalendColumn[],
  all = namesOf(given),
): void {
  const [flow] = flows;
  if (flow === undefined) return;
  const made = copiedByName({ name: tail.link, columns: given }, flow.columns);
  reshaped(tail, all, made, flow.connection.connector === 'DUPLICATE' ? 'duplicates' : 'result').give(flows);
}
