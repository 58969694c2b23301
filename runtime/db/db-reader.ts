import { nameInSource, typeOf, type Columns, type RowLike, type Value } from '../../model/values/column.ts';
import { RowError } from '../../model/values/row-error.ts';
import { formatValue } from '../../model/values/text-form.ts';
import { rowMaker } from '../rows/row-shape.ts';
import { JobError } from '../run/job-error.ts';
import type { RowHandler, Stage } from '../run/subjob.ts';
import { blame } from './database-error.ts';
import type { DbSubjob } from './db-subjob.ts';
import type { Cell, Database, Query } from './driver.ts';
import { locateDatabase } from './locate-database.ts';
import { isMissingTable } from './missing-table.ts';
import { withNames } from './quoted-names.ts';
import { findResultColumns, leadingColumns } from './result-columns.ts';
import { announceReader } from './shared-transaction.ts';
import { variableParameters, type SqlNodeSettings } from './sql-node.ts';
import { cellReader } from './values/cell-reader.ts';
import { withZeroDates, type ZeroDates } from './values/zero-dates.ts';

export interface DbReaderSettings<Row> extends SqlNodeSettings {
  readonly query: string;
  readonly columns: Columns<Row>;
  readonly findBy?: 'name' | 'position';
  readonly zeroDates?: ZeroDates;
  readonly ifMissing?: 'fail' | 'no-rows';
}

/** A row of the result that does not fit the declared columns. */
export interface DbReject {
  /** Its place in the result, from 1. */
  readonly row: number;
  readonly column: string;
  readonly error: string;
  /** A JSON object of the declared columns, each as the text that the database gave. */
  readonly text: string;
}

export interface DbReader<Row> {
  /** Without `onReject`, a row that does not fit fails the job. */
  each(stage: Pick<Stage, 'pause'>, onRow: RowHandler<Row>, onReject?: RowHandler<DbReject>): Promise<void>;
  /** The place of the current row. */
  where(): string;
}

class Misfit {
  constructor(
    readonly column: string,
    readonly error: string,
    readonly text: string,
  ) {}
}

type RowDecoder<Row> = (cells: readonly Cell[]) => Row | Misfit;

/** Reads the rows of a query. Create it before the subjob's targets open, so that writers leave its database readable. */
export function dbReader<Row extends RowLike<Row>>(subjob: DbSubjob, settings: DbReaderSettings<Row>): DbReader<Row> {
  const database = locateDatabase(subjob, settings);
  const parameters = variableParameters(settings);
  const query: Query = {
    sql: withNames(settings.query, database.dialect, parameters),
    parameters,
    note: (message) => subjob.note(settings.node, message),
  };
  announceReader(subjob, database, { node: settings.node, query });

  let count = 0;

  function reject({ column, error, text }: Misfit, onReject: RowHandler<DbReject> | undefined): void {
    if (onReject === undefined)
      throw new JobError(`row ${count}, column \`${column}\`: ${error}`, { node: settings.node });
    subjob.totals.rejected++;
    onReject({ row: count, column, error, text });
  }

  return {
    where: () => `row ${count}`,
    async each(stage, onRow, onReject) {
      count = 0;
      for await (const { rows, decode } of decodableChunks(database, query, settings)) {
        if (decode !== undefined) {
          for (const cells of rows) {
            const row = decode(cells);
            subjob.position = count++;
            subjob.totals.read++;
            if (row instanceof Misfit) reject(row, onReject);
            else onRow(row);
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
    for await (const { names, madeUpNames, rows } of database.read(query)) {
      if (names !== undefined) decode ??= rowDecoder(settings, names, madeUpNames, query);
      yield { rows, decode };
    }
  } catch (error) {
    const isExcused = settings.ifMissing === 'no-rows' && decode === undefined && isMissingTable(error);
    if (!isExcused) throw blame(error, settings.node);
    query.note(`${error.message}, so there are no rows.`);
  }
}

function rowDecoder<Row>(
  { columns, findBy, zeroDates = 'reject' }: DbReaderSettings<Row>,
  names: readonly string[],
  madeUpNames: readonly string[] | undefined,
  query: Query,
): RowDecoder<Row> {
  const declared = columns.map(nameInSource);
  const indexes =
    findBy === 'position'
      ? leadingColumns(declared, names)
      : findResultColumns(declared, names, (message) => query.note(message), madeUpNames);
  const fields = columns.map((column, at) => ({
    name: column.name,
    from: indexes[at] ?? 0,
    to: at,
    read: withZeroDates(cellReader(typeOf(column), column.nullable ?? false), column, zeroDates),
  }));
  const makeRow = rowMaker<Row>(columns);
  const values: Value[] = columns.map(() => null);

  return (cells) => {
    for (const { name, from, to, read } of fields) {
      try {
        values[to] = read(cells[from] ?? null);
      } catch (error) {
        if (!(error instanceof RowError)) throw error;
        const given = fields.map((field) => [field.name, cellText(cells[field.from] ?? null)]);
        return new Misfit(name, error.message.toWellFormed(), JSON.stringify(Object.fromEntries(given)));
      }
    }
    return makeRow(values);
  };
}

function cellText(cell: Cell): string | null {
  if (cell instanceof Uint8Array) return formatValue(cell, { kind: 'bytes' });
  return cell === null ? null : String(cell);
}
