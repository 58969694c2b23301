// What a node asks of a table, as both writers and all drivers see it.

import { typeOf, type Columns, type Value } from '../../model/values/column.ts';
import { showValue } from '../../model/values/row-error.ts';
import { dialectOfUrl } from '../../model/values/sql-text.ts';
import { valuesTaker } from '../rows/row-shape.ts';
import { JobError } from '../run/job-error.ts';
import { DatabaseError } from './database-error.ts';
import type { DbSubjob } from './db-subjob.ts';
import type { DatabaseSettings, WriteAction, WritePlan } from './driver.ts';
import type { Preparation } from './prepare-tables.ts';

export interface DbWriterSettings<Row> extends DatabaseSettings {
  readonly table: string;
  readonly schema?: string;
  readonly definition?: string;
  readonly convert?: boolean;
  readonly columns: Columns<Row>;
  readonly prepare?: Preparation;
  readonly action?: WriteAction;
  readonly keys?: readonly (keyof Row & string)[];
}

const MOST_VALUES_SHOWN = 8;

export function planOf<Row>(subjob: DbSubjob, settings: DbWriterSettings<Row>, action: WriteAction): WritePlan {
  const { node, table, schema, definition, convert, columns, keys = [] } = settings;
  if (schema && dialectOfUrl(settings.url) !== 'postgres')
    throw new JobError('only a table in PostgreSQL can have a schema. Remove that setting.', { node });
  return {
    ...(schema ? { table: `${schema}.${table}`, place: { schema, name: table } } : { table }),
    definition,
    convert,
    action,
    keys,
    columns: columns.map((column) => ({ name: column.name, type: typeOf(column), nullable: column.nullable ?? false })),
    note: (message) => subjob.note(node, message),
  };
}

/** Takes the values that the action's writer needs. */
export function valuesFor<Row>(
  { columns, keys = [] }: DbWriterSettings<Row>,
  action: WriteAction,
): (row: Row) => Value[] {
  return valuesTaker<Row>(action === 'delete' ? columns.filter(({ name }) => keys.includes(name)) : columns);
}

export function showColumns<Name extends string>(row: Readonly<Record<Name, Value>>, names: readonly Name[]): string {
  const shown = names.slice(0, MOST_VALUES_SHOWN).map((name) => `${name} = ${showValue(row[name])}`);
  return shown.join(', ') + (names.length > MOST_VALUES_SHOWN ? ', …' : '');
}

export function storedColumn<Stored extends { readonly name: string }>(
  { columns }: { readonly columns: readonly Stored[] },
  name: string,
): Stored {
  const column = columns.find((candidate) => candidate.name === name);
  if (column === undefined) throw new DatabaseError(`its column \`${name}\` has just been dropped`);
  return column;
}

export function noteMissingIndex(plan: WritePlan, indexes: readonly { readonly columns: readonly string[] }[]): void {
  const { action, table, keys } = plan;
  if (action === 'insert' || indexes.some(({ columns: [first = ''] }) => keys.includes(first))) return;
  plan.note(`\`${table}\` has no index on ${keys.join(', ')}. One would make this ${action} faster.`);
}
