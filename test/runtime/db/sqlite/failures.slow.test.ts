// Real runs that fail, are stopped or meet each other, on one SQLite file.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';

import { appRoot } from '../../../../main/app-paths.ts';
import { openHandle } from '../../../../runtime/db/sqlite/library.ts';
import { columns, job } from '../../../support/job-parts.ts';
import { compileJob } from '../../../support/run-job.ts';
import { scratchFolder } from '../../../support/scratch-folder.ts';
import { items, sqliteDatabase, type TestDatabase } from '../test-database.ts';

const scratch = scratchFolder();
const IS_POSIX = process.platform !== 'win32';
const ENDLESS = '--set=rows=-1';

/** Writes `rows` rows with ids from `first`, each with `width` characters. The id `bad` comes twice. */
function filling(prepare: string) {
  const query = `with recursive n (i) as (select :first union all select i + 1 from n limit :rows)
    select i - (i = :bad) as id, hex(zeroblob(:width / 2)) as name from n`;
  const numbers = { first: 1, rows: 5000, width: 100, bad: 0 };
  return job(
    {
      make: {
        component: 'read-db',
        url: `sqlite:${join(scratch, 'empty.db')}`,
        query,
        columns: columns('id int', 'name string'),
      },
      save: { component: 'write-db', url: 'sqlite:shop.db', table: 'items', keys: ['id'], prepare },
    },
    { rows: 'make > save' },
    {
      context: Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, { type: 'int', value }])),
      parallel: { partitions: 1 },
    },
  );
}

beforeAll(async () => {
  writeFileSync(join(scratch, 'empty.db'), '');
  for (const prepare of ['recreate', 'clear', 'create-if-missing']) {
    writeFileSync(join(scratch, `${prepare}.mjs`), (await compileJob(filling(prepare))).script ?? '');
  }
});

function start(db: TestDatabase, prepare: string, flags: readonly string[], { mostBlocks = 0 } = {}) {
  const command = [process.execPath, join(scratch, `${prepare}.mjs`), ...flags];
  const [program = '', ...args] =
    mostBlocks > 0 ? ['sh', '-c', `ulimit -f ${mostBlocks}; exec "$@"`, 'sh', ...command] : command;
  const child = spawn(program, args, {
    cwd: db.folder,
    env: { ...process.env, NODE_PATH: join(appRoot, 'node_modules') },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  return { child, ended: once(child, 'close').then(([exit]: unknown[]) => ({ exit, stderr })) };
}

describe.each(['recreate', 'clear'])('with %s, the table is as it was', (prepare) => {
  async function withEarlierRows() {
    const db = await sqliteDatabase();
    await db.write(items(3), { keys: ['id'] });
    async function expectUnchanged() {
      expect([await db.read(), await db.sql('pragma integrity_check')]).toEqual([items(3), [['ok']]]);
      expect(readdirSync(db.folder)).toEqual(['shop.db']);
    }
    return { db, path: join(db.folder, 'shop.db'), expectUnchanged };
  }

  it('after a bad row', async () => {
    const { db, expectUnchanged } = await withEarlierRows();
    expect(await start(db, prepare, ['--set=bad=4000']).ended).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining('id = 3999'),
    });
    await expectUnchanged();
  });

  it.runIf(IS_POSIX)('after Ctrl-C', async () => {
    const { db, path, expectUnchanged } = await withEarlierRows();
    const { child, ended } = start(db, prepare, [ENDLESS]);
    await expect.poll(() => existsSync(`${path}-journal`), { timeout: 40_000 }).toBe(true);
    child.kill('SIGINT');
    expect((await ended).exit).toBe(130);
    await expectUnchanged();
  });

  it('after a kill, once new rows have reached the file', async () => {
    const { db, path, expectUnchanged } = await withEarlierRows();
    const { child, ended } = start(db, prepare, [ENDLESS, '--set=width=100000']);
    await expect.poll(() => statSync(path).size, { timeout: 40_000 }).toBeGreaterThan(1 << 20);
    child.kill('SIGKILL');
    await ended;
    await expectUnchanged();
  });

  it.runIf(IS_POSIX)('when the file cannot grow', async () => {
    const { db, expectUnchanged } = await withEarlierRows();
    const { exit, stderr } = await start(db, prepare, [], { mostBlocks: 100 }).ended;
    expect([exit, stderr]).toEqual([1, expect.stringMatching(/save: .*shop\.db.* disk (may be|is) full/)]);
    await expectUnchanged();
  });
});

describe('a new file', () => {
  it.runIf(IS_POSIX)('does not appear when it cannot grow', async () => {
    const db = await sqliteDatabase();
    expect((await start(db, 'recreate', [], { mostBlocks: 100 }).ended).exit).toBe(1);
    expect(readdirSync(db.folder)).toEqual([]);
  });

  it('is made by one run while the other waits', async () => {
    const db = await sqliteDatabase();
    await Promise.all([1, 11, 21].map((first) => db.write(items(10, first))));
    expect([await db.read(), readdirSync(db.folder)]).toEqual([items(30), ['shop.db']]);
  });

  it('does not replace one that another program makes meanwhile', async () => {
    const db = await sqliteDatabase();
    const subjob = db.subjob();
    db.writer(subjob);
    await expect(subjob.run(() => db.run('create table theirs (n)'))).rejects.toThrow('another program created');
    expect([await db.tables(), readdirSync(db.folder)]).toEqual([['theirs'], ['shop.db']]);
  });

  it('is not damaged by the journal of a deleted one', async () => {
    const db = await sqliteDatabase();
    const old = openHandle(join(db.folder, 'old.db'));
    old.exec('create table old (n); pragma cache_size = 1; begin; insert into old values (zeroblob(999999))');
    copyFileSync(join(db.folder, 'old.db-journal'), join(db.folder, 'shop.db-journal'));
    old.close();
    await db.write(items(2));
    expect(await db.read()).toEqual(items(2));
  });

  it.runIf(IS_POSIX)('is made where a link points, and is one file under both names', async () => {
    const db = await sqliteDatabase();
    symlinkSync('shop.db', join(db.folder, 'link.db'));
    const subjob = db.subjob();
    const writers = [db.writer(subjob, { url: 'sqlite:link.db' }), db.writer(subjob)];
    await subjob.run(async () => items(2).forEach((row, at) => writers[at]?.write(row)));
    expect(await db.read()).toEqual(items(2));
  });
});

describe('two runs at once', () => {
  async function race(db: TestDatabase, prepare: string) {
    const runs = [1, 5001].map((first) => start(db, prepare, [`--set=first=${first}`]).ended);
    expect(await Promise.all(runs)).toMatchObject([{ exit: 0 }, { exit: 0 }]);
    return (await db.sql('select count(*), max(id) - min(id) + 1 from items')).flat();
  }

  it('both add their rows to a file that did not exist, and of two that clear, one stays whole', async () => {
    const db = await sqliteDatabase();
    expect(await race(db, 'create-if-missing')).toEqual(['10000', '10000']);
    expect(await race(db, 'clear')).toEqual(['5000', '5000']);
  });
});
