import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';

import { columns, job } from '../../../support/job-parts.ts';
import { compileJob, type CompiledJob } from '../../../support/run-job.ts';
import { mysqlProxy } from './mysql-proxy.ts';
import { describeOnBoth, killConnections, otherConnections } from './mysql-servers.ts';
import { expectUnchanged, replaceBoth, withTwoTables } from './mysql-two-tables.ts';
import { items } from '../test-database.ts';

const node = (component: string, settings: object) => ({ component, url: '${url}', ...settings });

/** It writes both tables, and then waits for a row that takes long to come. */
const SLOW_JOB = job(
  {
    fetch: node('read-db', {
      query: `with recursive n (i) as (select 1 union all select i + 1 from n where i < 200)
        select i as id, repeat('x', if(i < 200, 1000, sleep(30))) as name from n`,
      columns: columns('id int', 'name string'),
    }),
    empty: node('write-db', { table: 'cleared', prepare: 'clear' }),
    replace: node('write-db', { table: 'recreated', prepare: 'recreate' }),
  },
  { a: 'fetch > empty', b: 'fetch > replace' },
  { context: { url: { type: 'string' } }, parallel: { partitions: 1 } },
);
let compiled: Promise<CompiledJob> | undefined;

describeOnBoth('a subjob that clears one table and recreates another', ({ freshPlain: fresh }) => {
  it('changes nothing after a bad row', async () => {
    const db = await withTwoTables(fresh);
    const running = replaceBoth(db, { rows: [...items(100, 10), ...items(1, 10)] });
    await expect(running).rejects.toThrow('refused the row with id = 10');
    await expectUnchanged(db);
  });

  it.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGKILL'] as const)(
    'changes nothing after %s, and no table is left once the next run has started',
    async (signal) => {
      const db = await withTwoTables(fresh);
      const { script = '', diagnostics } = await (compiled ??= compileJob(SLOW_JOB));
      expect(diagnostics).toEqual([]);
      await writeFile(join(db.folder, 'slow.mjs'), script);
      const child = spawn(process.execPath, ['slow.mjs', '--set', `url=${db.url}`], {
        cwd: db.folder,
        stdio: 'ignore',
      });
      onTestFinished(() => void child.kill('SIGKILL'));
      const exited = once(child, 'exit');

      await db.run('set session transaction isolation level read uncommitted');
      const newRows = () => db.sql(`select 1 from cleared where name like 'x%' limit 1`);
      await expect.poll(newRows, { timeout: 30_000 }).toHaveLength(1);
      await db.run('set session transaction isolation level repeatable read');
      child.kill(signal);
      expect((await exited)[0]).toBe(signal === 'SIGINT' ? 130 : null);

      if (signal === 'SIGKILL') {
        expect(await db.tables()).toHaveLength(3);
        await db.write([], { table: 'recreated' });
      }
      await expectUnchanged(db);
      await killConnections(db);
    },
  );

  it.each([
    ['while it clears', /delete from/, 'both'],
    ['in the middle of a load', /item 2900/, 'both'],
    ['in a load, and the server does not notice', /item 2900/, 'client'],
    ['just before the commit', /do 0/, 'both'],
  ] as const)('changes nothing when the connection drops %s', async (_, cutAt, cut) => {
    const db = await withTwoTables(fresh);
    const { url } = await mysqlProxy(db.url, { cutAt, cut });
    await expect(replaceBoth(db, { url, rows: items(3000) })).rejects.toThrow(
      /lost the connection to MySQL(?!.*unknown)/,
    );
    await expectUnchanged(db);
    expect((await db.write([], { table: 'cleared' })).totals.written).toBe(0);
  });

  it('fails at the next pause when it is killed while idle, and changes nothing', async () => {
    const db = await withTwoTables(fresh);
    const running = replaceBoth(db, {
      async meanwhile(pause) {
        await killConnections(db);
        await expect.poll(() => otherConnections(db)).toEqual([]);
        await expect.poll(() => pause().then(String, String)).toContain('lost the connection');
      },
    });
    await expect(running).rejects.toThrow(/^save: lost the connection to MySQL at 127/);
    await expectUnchanged(db);
  });

  it('changes nothing when it is killed in the middle of a statement', async () => {
    const db = await withTwoTables(fresh);
    await db.run('create trigger slow before insert on cleared for each row set @slept = sleep(1)');
    const failure = replaceBoth(db).then(String, String);
    await expect.poll(() => otherConnections(db, `state = 'User sleep'`), { timeout: 30_000 }).toHaveLength(1);
    await killConnections(db);
    expect(await failure).toContain('lost the connection');
    await expectUnchanged(db);
  });

  it('publishes no new table when the answer to the commit is lost, and says that the commit is unknown', async () => {
    const db = await withTwoTables(fresh);
    const { url } = await mysqlProxy(db.url, { cutAt: /(?<!auto)commit$/, losesAnswer: true });
    await expect(replaceBoth(db, { url })).rejects.toThrow('it is unknown whether the commit took effect');
    expect(await db.read({ query: 'select * from cleared order by id' })).toEqual(items(100, 10));
    expect(await db.tables()).toEqual(['cleared', 'recreated']);
  });

  it('says that it is unknown when the answer to the rename is lost, and leaves no old table', async () => {
    const db = await withTwoTables(fresh);
    const { url } = await mysqlProxy(db.url, { cutAt: /rename table/, losesAnswer: true });
    const writing = db.write(items(5), { url, table: 'recreated', prepare: 'recreate' });
    await expect(writing).rejects.toThrow('it is unknown whether the commit took effect');
    expect(await db.tables()).toEqual(['cleared', 'recreated']);
  });
});
