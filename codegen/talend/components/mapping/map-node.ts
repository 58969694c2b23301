// The parts of a map node, which most of these converters end in.

import type { MapLookup, MapOutput, MapSettings } from '../../../../components-lib/transform/map/map-settings.ts';
import type { JobNode } from '../../../../model/job.ts';
import type { Flow } from '../../conversion.ts';
import { blankOf, stored } from '../../java/column-values.ts';
import { orElse } from '../../java/conversions.ts';
import type { JavaRow } from '../../java/scope.ts';
import { columnValue, type JavaValue } from '../../java/values.ts';
import { columnTypeOf, isPrimitive, type TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import type { Feed } from './feed.ts';

export type OutputColumn = MapOutput['columns'][number];

export interface Lookup extends Omit<MapLookup, 'link'> {
  readonly feed: Feed;
}

/** Its name is that of its flow. Without one, it is there only to take rows from an output that catches the rest. */
export interface Output extends Omit<MapOutput, 'name'> {
  readonly flow: Flow | undefined;
}

export interface MapPlan extends Partial<Omit<MapSettings, 'lookups' | 'outputs'>> {
  readonly lookups?: readonly Lookup[];
  readonly outputs: readonly Output[];
}

export function addMap(step: Step, main: Feed, { filter, lookups = [], vars = [], outputs, ...rest }: MapPlan): void {
  const given = outputs.length > 0 ? outputs : [{ flow: undefined, columns: ownColumns(main) }];
  const spare = outputs.some(({ flow }) => flow?.name === 'out') ? 'other' : 'out';
  const named = given.map(({ flow, columns, ...settings }, at) => ({
    name: flow?.name ?? spare,
    ...settings,
    sharesPort: given.findIndex((other) => other.flow === flow) < at || undefined,
    columns,
  }));
  const empty = named.find(({ columns }) => columns.length === 0);
  if (empty) throw new Unconvertible(`Its output \`${empty.name}\` has no columns. Give it a schema.`);
  const map = step.add(
    withoutUndefined({
      component: 'map',
      filter,
      lookups:
        lookups.length > 0
          ? lookups.map(({ feed, ...how }) => withoutUndefined({ link: feed.name, ...how }))
          : undefined,
      vars: vars.length > 0 ? vars.map(withoutUndefined) : undefined,
      outputs: named.map(withoutUndefined),
      ...rest,
    }),
  );
  main.end(map.node);
  for (const { feed } of lookups) feed.end(`${map.node}.lookup`);
  for (const { flow } of outputs) if (flow) map.port(flow.name).give([flow]);
}

function withoutUndefined<Settings extends object>(settings: Settings): Settings {
  const copy = { ...settings };
  for (const [key, value] of Object.entries(copy)) if (value === undefined) Reflect.deleteProperty(copy, key);
  return copy;
}

/** A map that comes before the main one. */
export function helperMap(columns: readonly OutputColumn[], filter?: string): JobNode {
  return withoutUndefined({ component: 'map', filter, outputs: [{ name: 'out', columns }] });
}

/** Java's assignment. It names a type unless it only copies a column of `rows` that has that type. */
export function outputColumn(column: TalendColumn, value: JavaValue, rows: readonly JavaRow[]): OutputColumn {
  const [code, type] = [stored(value, column), columnTypeOf(column)];
  const isCopy = rows.some((row) =>
    row.columns.some((one) => code === `${row.name}.${one.name}` && columnTypeOf(one) === type),
  );
  return isCopy ? { name: column.name, value: code } : { name: column.name, type, value: code };
}

export function ownColumns(row: JavaRow): OutputColumn[] {
  return row.columns.map(({ name }) => ({ name, value: `${row.name}.${name}` }));
}

/** The row, with other values for some columns. */
export function withValues(row: JavaRow, values: ReadonlyMap<string, JavaValue>): JavaRow {
  return { ...row, read: (column) => values.get(column.name) ?? valueIn(row, column) };
}

export function columnIn({ columns }: Pick<JavaRow, 'columns'>, name: string | undefined): TalendColumn {
  const column = columns.find((one) => one.name === name);
  if (column) return column;
  throw new Unconvertible(`It names the column \`${name ?? ''}\`, which its schemas lack. Mend that in Talend.`);
}

export function valueIn(row: JavaRow, column: TalendColumn): JavaValue {
  return row.read?.(column) ?? columnValue(row.name, column);
}

/** Each column gets what `own` gives, or else the row's column of its name, or else stays blank. */
export function copiedByName(
  row: JavaRow,
  columns: readonly TalendColumn[],
  own: (column: TalendColumn) => JavaValue | undefined = () => undefined,
): OutputColumn[] {
  return columns.map((column) => {
    const source = row.columns.find(({ name }) => name === column.name);
    return outputColumn(column, own(column) ?? (source ? valueIn(row, source) : blankOf(column)), [row]);
  });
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

/** What expressions call the type of a column's values. */
export function typeInCode(column: TalendColumn): string {
  const type = columnTypeOf(column);
  return /^(int|double|decimal)/.test(type)
    ? 'number'
    : type === 'boolean'
      ? type
      : type === 'bytes'
        ? 'Uint8Array'
        : 'string';
}

export function hasSameColumns(a: readonly TalendColumn[], b: readonly TalendColumn[]): boolean {
  const outline = (columns: readonly TalendColumn[]) =>
    columns.map((column) => `${column.name} ${column.type} ${String(isPrimitive(column))}`).join();
  return outline(a) === outline(b);
}
