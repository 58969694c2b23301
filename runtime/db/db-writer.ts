import { typeOf, type Columns, type RowLike, type Value } from '../../model/values/column.ts';
import { showValue } from '../../model/values/row-error.ts';
import { dialectOfUrl } from '../../model/values/sql-text.ts';
import { valuesTaker } from '../rows/row-shape.ts';
import { JobError } from '../run/job-error.ts';
import type { DbSubjob } from './db-subjob.ts';
import type { Driver, TableWriter, WriteAction, WritePlan } from './driver.ts';
import { locateDatabase } from './locate-database.ts';
import type { Preparation } from './prepare-tables.ts';
import { sharedTransaction } from './shared-transaction.ts';

export interface DbWriterSettings<Row> {
  readonly node: string;
  readonly url: string;
  readonly drivers: readonly Driver[];
  readonly table: string;
  readonly schema?: string;
  readonly definition?: string;
  readonly convert?: boolean;
  readonly columns: Columns<Row>;
  readonly prepare?: Preparation;
  readonly action?: WriteAction;
  readonly keys?: readonly (keyof Row & string)[];
}

export interface DbWriter<Row> {
  /** Gathers a row. It goes out at the next pause. */
  write(row: Row): void;
  /** After the last row. Every reject has been passed on by the time it resolves. */
  finish(): Promise<void>;
}

const MOST_VALUES_SHOWN = 8;

/** Writes rows to a table. Create it before the subjob's targets open, and parents' writers before their children's. */
export function dbWriter<Row extends RowLike<Row>>(
  subjob: DbSubjob,
  settings: DbWriterSettings<Row>,
  onReject?: (row: Row, error: string) => void,
): DbWriter<Row> {
  if (subjob.leavesWritersOut) return { write: () => undefined, finish: () => Promise.resolve() };
  const { node, table, columns, prepare = 'create-if-missing', action = 'insert', keys = [] } = settings;
  if (action !== 'insert' && keys.length === 0) throw new JobError(`${action} needs keys to find rows by`, { node });
  const takeValues = valuesFor(settings, action);
  const shown = keys.length > 0 ? keys : columns.map(({ name }) => name);

  let gathered: Row[] = [];
  let rejects = 0;
  let unmatched = 0;

  async function send(rows: readonly Row[], writer: TableWriter, release?: () => void): Promise<void> {
    // Rejects must be passed on while the stage is paused.
    const onSent = onReject === undefined ? release : undefined;
    let misses = 0;
    for await (const { at, refusal } of writer.apply(rows.map(takeValues), onSent)) {
      const row = rows[at];
      if (row !== undefined) onMiss(row, refusal);
      misses++;
    }
    subjob.totals.written += rows.length - misses;
  }

  function onMiss(row: Row, refusal: string | undefined): void {
    if (onReject !== undefined) {
      subjob.position = rejects++;
      subjob.totals.rejected++;
      onReject(row, refusal ?? `no row of \`${table}\` has ${showColumns(row, keys)}`);
    } else if (refusal === undefined) {
      unmatched++;
    } else {
      const cause = `${showColumns(row, shown)}: ${refusal.replace(/\.$/, '')}`;
      const upsert =
        action === 'insert' && /duplicate|unique/i.test(refusal)
          ? ', or set "action" to upsert to update rows that are there'
          : '';
      const advice = `Link the reject port to set such rows aside${upsert}.`;
      throw new JobError(`table \`${table}\` refused the row with ${cause}. ${advice}`, { node });
    }
  }

  const transaction = sharedTransaction(subjob, locateDatabase(subjob, settings), node);
  transaction.join({
    node,
    prepare,
    plan: planOf(subjob, settings, action),
    takeBatch() {
      const rows = gathered;
      gathered = [];
      return rows.length === 0 ? undefined : (writer, release) => send(rows, writer, release);
    },
  });

  return {
    write(row) {
      gathered.push(row);
    },
    async finish() {
      await transaction.drain();
      if (unmatched === 0) return;
      const count = unmatched === 1 ? '1 row' : `${unmatched} rows`;
      subjob.note(node, `${count} found nothing to ${action} in \`${table}\`. Link the reject port to see which.`);
    },
  };
}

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
