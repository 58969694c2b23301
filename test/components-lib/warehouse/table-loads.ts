// What loading changes and dimensions does on every kind of database.

import path from 'node:path';
import { expect, it } from 'vitest';
import { randomSource } from '../../partitioning/random-job.ts';
import { loadJob, runLoaded } from '../../partitioning/run-in-process.ts';
import type { TestDatabase } from '../../runtime/db/test-database.ts';
import { columns, job, read } from '../../support/job-parts.ts';
import { HISTORY } from './warehouse-jobs.ts';

const urlOf = ({ url, folder }: TestDatabase) =>
  url.startsWith('sqlite:') ? `sqlite:${path.join(folder, 'shop.db')}` : url;
const APPLY = { component: 'write-db', action: 'apply-changes' };

export function tableLoads(open: () => Promise<TestDatabase>): void {
  async function applier(settings: object, hasRejects: boolean) {
    const db = await open();
    const save = { ...APPLY, url: urlOf(db), table: 'items', keys: ['k'], ...settings };
    const loaded = await loadJob(
      job(
        { load: read('in.csv', 'k int', 'change_code int?', 'v string(9)'), save },
        { a: 'load > save', ...(hasRejects && { b: 'save.reject > bad.csv' }) },
      ),
    );
    return {
      db,
      apply: (rows) => runLoaded(loaded, { 'in.csv': ['k,change_code,v', ...rows] }, 1),
      stored: async () => (await db.sql('select * from items order by k')).map((row) => row.join()),
    };
  }

  it.for([false, true])('applies changes as if one by one, with lenient %s', async (lenient) => {
    const { apply, stored } = await applier({ lenient }, true);
    const { below, pick, chance } = randomSource(3);
    const [table, rows, rejected] = [new Map(), [], []];
    for (let at = 0; at < 5000; at++) {
      const k = below(2500);
      const code = chance(2) ? pick([0, 1, 2, 3, 9]) : table.has(k) ? pick([2, 3]) : 1;
      rows.push(`${k},${code},v${at}`);
      if (code === 0) continue;
      if (code === 9 || (!lenient && table.has(k) === (code === 1))) rejected.push(rows.at(-1));
      else if (code === 2) table.delete(k);
      else table.set(k, `v${at}`);
    }
    const { written, failure } = await apply(rows);
    expect(failure).toBeUndefined();
    expect(await stored()).toEqual([...table].sort(([a], [b]) => a - b).map((row) => row.join()));
    expect(written['bad.csv'].match(/^\d+,\d,v\d+/gm)).toEqual(rejected);
  });

  it('frees a unique value before it is taken, and undoes all after a change that finds no row', async () => {
    const { db, apply, stored } = await applier({ prepare: 'none' }, false);
    await db.run(
      'create table items (k int primary key, v varchar(9) unique)',
      `insert into items values (5, 'a'), (6, 'b')`,
    );
    expect((await apply(['1,1,b', '5,2,a', '6,3,a'])).totals.written).toBe(3);
    expect(await stored()).toEqual(['1,b', '6,a']);
    const { failure } = await apply(['1,2,b', '2,1,c', '7,3,x']);
    expect(failure).toBe('save: table `items` refused the change with k = 7: there is no such row to update');
    expect(await stored()).toEqual(['1,b', '6,a']);
  });

  it('keeps a dimension from its first load on, with one job', async () => {
    const db = await open();
    const url = urlOf(db);
    const dimension = columns('sk int', 'id int', 'city string', 'since timestamp', 'till timestamp?', 'live boolean');
    const nodes = (query: string) => ({
      load: read('in.csv', 'id int', 'city string', 'at timestamp'),
      standing: { component: 'read-db', url, query, columns: dimension, ifMissing: 'no-rows' },
      step: { ...HISTORY, changedAt: 'at', validFrom: 'since', validTo: 'till', current: 'live' },
      save: { ...APPLY, url, table: 'dim', keys: ['sk'] },
    });
    const load = async (rows, query = 'select * from dim') => {
      const links = { a: 'load > step', b: 'standing > step.dimension', c: 'step > save' };
      return runLoaded(await loadJob(job(nodes(query), links)), { 'in.csv': ['id,city,at', ...rows] }, 2);
    };
    const second = ['1,Lyon,2024-02-01 08:00:00.25', '2,Oslo,2024-02-01 00:00:00'];
    expect((await load(['1,Bonn,2024-01-01 00:00:00'])).notes).toEqual([
      expect.stringContaining('so there are no rows'),
    ]);
    expect((await load(second)).totals.written).toBe(3);
    expect((await load(second)).totals.written).toBe(0);
    expect((await load(second, 'select * from dmi')).failure).toContain('refused the change with sk = 1');
    expect((await load(second, 'select nope.sk from dim')).failure).toMatch(/^standing: /);
    expect(await db.sql('select sk, city from dim where live and till is null order by sk')).toEqual([
      ['2', 'Lyon'],
      ['3', 'Oslo'],
    ]);
  });
}
