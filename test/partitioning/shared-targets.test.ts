// Stages run side by side, but writers to one place must not race.

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { job } from '../support/job-parts.ts';
import { runJob } from '../support/run-job.ts';
import { pass, read, rows, sortBy } from './small-jobs.ts';

const files = { 'in.csv': rows(5000, (v) => [v, 0]) };

test.for([1, 3])(
  'parents that are listed first are written first, even from behind a sort, on %i partition(s)',
  async (partitions) => {
    const folder = await mkdtemp(path.join(tmpdir(), 'millrace-turns-'));
    const database = new DatabaseSync(path.join(folder, 'family.db'));
    onTestFinished(() => {
      database.close();
      return rm(folder, { recursive: true });
    });
    database.exec(`create table parents (a integer primary key, b, v); create table children (a references parents, b, v);
    insert into parents values (-1, 0, 0); insert into children values (-1, 0, 0)`);
    const table = (name) => ({
      component: 'write-db',
      url: `sqlite:${path.join(folder, 'family.db')}`,
      table: name,
      prepare: 'clear',
    });
    const family = job(
      { source: read(), parents: table('parents'), children: table('children'), late: sortBy('-a') },
      { direct: 'source > children', unsorted: 'source > late', sorted: 'late > parents' },
    );

    const ran = await runJob(family, { files, args: [`--partitions=${partitions}`] });
    expect([ran.exit, ran.stderr]).toEqual([0, expect.stringContaining('10,000 written')]);
    expect(database.prepare('select count(*) as n from children join parents using (a)').get().n).toBe(5000);
  },
);

test('two logs print one after the other', async () => {
  const log = { component: 'log-rows' };
  const logged = job(
    { source: read(), kept: pass(), first: log, second: log },
    { a: 'source > kept', b: 'kept > first', c: 'source > second' },
  );
  const { stdout } = await runJob(logged, { files, args: ['--partitions=3'] });
  const titles = (name) => [...Array(5).fill(name), '5000 rows'];
  expect(stdout.match(/^(first|second|\d+ rows)$/gm)).toEqual([...titles('first'), ...titles('second')]);
});
