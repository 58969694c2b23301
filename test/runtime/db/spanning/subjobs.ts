// Small subjobs, and a transaction to run them in.

import { onTestFinished } from 'vitest';

import { dbLookup } from '../../../../runtime/db/lookup/db-lookup.ts';
import { rowScript, sqlScript } from '../../../../runtime/db/run-sql.ts';
import { memoryBudget } from '../../../../runtime/flow/memory-budget.ts';
import { SubjobRun } from '../../../../runtime/run/threads/subjob-run.ts';
import { Transaction } from '../../../../runtime/run/transaction.ts';
import { columnsOf, DRIVERS, type ReadOptions, type TestDatabase, type WriteOptions } from '../test-database.ts';

const alone = (subjob, name, run) => subjob.stage({ name, sequential: true }, run);

export function transactionOn(db: TestDatabase, memoryBytes = 2 ** 30) {
  const transaction = new Transaction();
  // Its locks would keep the database from being dropped.
  onTestFinished(() => transaction.rollBack());
  const cancel = new AbortController();
  const notes: string[] = [];
  const output = { note: ({ message }) => notes.push(message), print: async () => undefined, transaction };
  const place = { url: db.url, drivers: DRIVERS };

  async function run(define, partitions = 1) {
    const settings = { partitions, base: db.folder, variables: [], budget: memoryBudget(memoryBytes, 1) };
    const subjob = new SubjobRun(
      { name: 'step', ...(typeof define === 'function' ? { define } : define) },
      settings,
      output,
    );
    await subjob.run(cancel.signal);
    return subjob;
  }

  function writing(subjob, rows, options: WriteOptions = {}) {
    const writer = db.writer(subjob, options);
    alone(subjob, 'write', async (stage) => {
      rows.forEach(writer.write);
      await stage.pause();
      await writer.finish();
    });
  }

  /** Looks up the names of items, ten at a time and with no cache. */
  function lookingUp(subjob, ids: number[], onRow, finish?, after?) {
    const lookup = dbLookup(subjob, {
      ...place,
      node: 'find',
      table: 'items',
      input: columnsOf('id int'),
      keys: [{ column: 'id', equals: 'id' }],
      columns: columnsOf('name string?'),
      batchSize: 10,
      cacheSize: 0,
    });
    const batches = [{ rows: ids.map((id) => ({ id })), positions: [...ids.keys()] }];
    subjob.stage({ name: 'find', sequential: true, after }, async (stage) => {
      await lookup.leftJoin(stage, { next: async () => batches.pop() }, (row, found) => onRow({ ...row, ...found }));
      await finish?.();
    });
  }

  return {
    notes,
    run,
    writing,
    lookingUp,
    cancel: (reason: Error) => cancel.abort(reason),
    commit: () => transaction.commit(),
    rollBack: () => transaction.rollBack(),
    write: (rows, options?: WriteOptions) => run((subjob) => writing(subjob, rows, options)),
    sql: (sql: string, url = db.url) =>
      run((subjob) => {
        const script = sqlScript(subjob, { ...place, url, node: 'script', sql });
        alone(subjob, 'script', (stage) => script.run(stage));
      }),
    forRows(subjob, sql: string, rows, onReject?) {
      const script = rowScript(subjob, { ...place, node: 'script', sql, columns: columnsOf('id int') }, onReject);
      alone(subjob, 'script', async () => {
        rows.forEach(script.add);
        await script.finish();
      });
    },
    async read(options?: ReadOptions) {
      const rows = [];
      await run((subjob) => {
        const reader = db.reader(subjob, options);
        alone(subjob, 'read', (stage) => reader.each(stage, (row) => rows.push(row)));
      });
      return rows;
    },
    async lookUp(ids: number[]) {
      const names = [];
      await run((subjob) => lookingUp(subjob, ids, ({ name }) => names.push(name)));
      return names;
    },
    /** Reads and writes in one stage. */
    copy: (from: ReadOptions, change, to: WriteOptions) =>
      run((subjob) => {
        const [writer, reader] = [db.writer(subjob, to), db.reader(subjob, from)];
        alone(subjob, 'copy', async (stage) => {
          await reader.each(stage, (row) => writer.write(change(row)));
          await writer.finish();
        });
      }),
  };
}
