import type { RowLike } from '../../model/values/column.ts';
import { JobError } from '../run/job-error.ts';
import type { DbSubjob } from './db-subjob.ts';
import type { TableWriter } from './driver.ts';
import { locateDatabase } from './locate-database.ts';
import { sharedTransaction } from './shared-transaction.ts';
import { planOf, showColumns, valuesFor, type DbWriterSettings } from './write-plan.ts';

export interface DbWriter<Row> {
  /** Gathers a row. It goes out at the next pause. */
  write(row: Row): void;
  /** After the last row. Every reject has been passed on by the time it resolves. */
  finish(): Promise<void>;
}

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
