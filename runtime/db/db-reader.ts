import { nameInSource, typeOf, type Columns, type RowLike, type Value } from '../../model/values/column.ts';
import { RowError } from '../../model/values/row-error.ts';
import { rowMaker } from '../rows/row-shape.ts';
import { JobError } from '../run/job-error.ts';
import type { RowHandler, Stage } from '../run/subjob.ts';
import { cellReader } from './cell-reader.ts';
import { blame } from './database-error.ts';
import type { DbSubjob } from './db-subjob.ts';
import type { Cell, Database, Driver, Query } from './driver.ts';
import { locateDatabase } from './locate-database.ts';
import { findResultColumns } from './result-columns.ts';
import { announceReader } from './shared-transaction.ts';

export interface DbReaderSettings<Row> {
  readonly node: string;
  readonly url: string;
  readonly drivers: readonly Driver[];
  readonly query: string;
  /** What each `:name` of the query is bound to. */
  readonly parameters?: Readonly<Record<string, { readonly type: string; readonly value: Value }>>;
  readonly columns: Columns<Row>;
}

export interface DbReader<Row> {
  each(stage: Pick<Stage, 'pause'>, onRow: RowHandler<Row>): Promise<void>;
  /** The place of the current row. */
  where(): string;
}

type RowDecoder<Row> = (cells: readonly Cell[], rowNumber: number) => Row;

/** Reads the rows of a query. Create it before the subjob's targets open, so that writers leave its database readable. */
export function dbReader<Row extends RowLike<Row>>(subjob: DbSubjob, settings: DbReaderSettings<Row>): DbReader<Row> {
  const database = locateDatabase(subjob, settings);
  announceReader(subjob, database);
  const parameters = Object.entries(settings.parameters ?? {});
  const query: Query = {
    sql: settings.query,
    parameters: new Map(parameters.map(([name, { type, value }]) => [name, { type: typeOf({ type }), value }])),
    note: (message) => subjob.note(settings.node, message),
  };

  let count = 0;

  return {
    where: () => `row ${count}`,
    async each(stage, onRow) {
      count = 0;
      for await (const { rows, decode } of decodableChunks(database, query, settings)) {
        if (decode !== undefined) {
          for (const cells of rows) {
            const row = decode(cells, count + 1);
            subjob.position = count++;
            subjob.totals.read++;
            onRow(row);
          }
        }
        await stage.pause();
      }
    },
  };
}

/** An error in the consumer's loop closes this generator without passing through its `catch`. */
async function* decodableChunks<Row>(database: Database, query: Query, settings: DbReaderSettings<Row>) {
  let decode: RowDecoder<Row> | undefined;
  try {
    for await (const { names, rows } of database.read(query)) {
      if (names !== undefined) decode ??= rowDecoder(settings, names, query);
      yield { rows, decode };
    }
  } catch (error) {
    throw blame(error, settings.node);
  }
}

function rowDecoder<Row>(
  { node, columns }: DbReaderSettings<Row>,
  names: readonly string[],
  query: Query,
): RowDecoder<Row> {
  const declared = columns.map(nameInSource);
  const indexes = findResultColumns(declared, names, (message) => query.note(message));
  const fields = columns.map((column, at) => ({
    name: column.name,
    from: indexes[at] ?? 0,
    to: at,
    read: cellReader(typeOf(column), column.nullable ?? false),
  }));
  const makeRow = rowMaker<Row>(columns);
  const values: Value[] = columns.map(() => null);

  return (cells, rowNumber) => {
    for (const { name, from, to, read } of fields) {
      try {
        values[to] = read(cells[from] ?? null);
      } catch (error) {
        if (!(error instanceof RowError)) throw error;
        throw new JobError(`row ${rowNumber}, column \`${name}\`: ${error.message}`, { node });
      }
    }
    return makeRow(values);
  };
}
