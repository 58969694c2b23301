// A program that changes one table and creates another in two subjobs of a transaction, says so, and waits to be killed.

import { setTimeout as sleep } from 'node:timers/promises';

import { dbWriter } from '../../../../runtime/db/db-writer.ts';
import { mysql } from '../../../../runtime/db/mysql/mysql.ts';
import { postgres } from '../../../../runtime/db/postgres/postgres.ts';
import { sqlite } from '../../../../runtime/db/sqlite/sqlite.ts';
import { memoryBudget } from '../../../../runtime/flow/memory-budget.ts';
import { SubjobRun } from '../../../../runtime/run/threads/subjob-run.ts';
import { Transaction } from '../../../../runtime/run/transaction.ts';

const [base = '', url = ''] = process.argv.slice(2);
const output = { note: () => undefined, print: () => Promise.resolve(), transaction: new Transaction() };
const place = { node: 'save', url, drivers: [sqlite, mysql, postgres], columns: [{ name: 'id', type: 'int' }] };

for (const [table, prepare] of Object.entries({ items: 'clear', others: 'recreate' })) {
  const define = (subjob) => dbWriter(subjob, { ...place, table, prepare }).write({ id: 9 });
  const settings = { partitions: 1, base, variables: [], budget: memoryBudget(2 ** 30, 1) };
  await new SubjobRun({ name: table, define }, settings, output).run(new AbortController().signal);
}
console.log('written');
await sleep(60_000);
throw new Error('nobody killed this process');
