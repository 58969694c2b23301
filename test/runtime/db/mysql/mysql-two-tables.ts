// The subjob with most to lose: it clears one table in place, and builds another under a staged name.

import { expect } from 'vitest';

import type { AnyRow } from '../../../../model/values/column.ts';
import { items, type TestDatabase } from '../test-database.ts';

const TABLES = ['cleared', 'recreated'];

export async function withTwoTables(fresh: () => Promise<TestDatabase>): Promise<TestDatabase> {
  const db = await fresh();
  for (const table of TABLES) {
    await db.run(`create table ${table} (id int primary key, name longtext) select 1 as id, 'old' as name`);
  }
  return db;
}

interface Replacing {
  readonly url?: string;
  readonly rows?: readonly AnyRow[];
  /** After the rows have been sent. */
  readonly meanwhile?: (pause: () => Promise<void>) => Promise<void>;
}

export function replaceBoth(db: TestDatabase, { url = db.url, rows = items(100, 10), meanwhile }: Replacing = {}) {
  const subjob = db.subjob();
  const writers = [
    db.writer(subjob, { url, table: 'recreated', prepare: 'recreate' }),
    db.writer(subjob, { url, table: 'cleared', prepare: 'clear' }),
  ];
  return subjob.run(async (stage) => {
    for (const writer of writers) rows.forEach(writer.write);
    await stage.pause();
    await meanwhile?.(() => stage.pause());
  });
}

export async function expectUnchanged(db: TestDatabase): Promise<void> {
  expect(await db.tables()).toEqual(TABLES);
  for (const table of TABLES) expect(await db.sql(`select * from ${table}`)).toEqual([['1', 'old']]);
}
