import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';

import { openHandle } from '../../../../runtime/db/sqlite/library.ts';
import { killWhileWriting } from '../kill-while-writing.ts';
import { readingBehaviours } from '../reading.ts';
import { columnsOf, items, sqliteDatabase } from '../test-database.ts';
import { writingBehaviours } from '../writing.ts';

readingBehaviours(sqliteDatabase);
writingBehaviours(sqliteDatabase);

describe('the file', () => {
  it('is not created by a reader', async () => {
    const db = await sqliteDatabase();
    await expect(db.read()).rejects.toThrow(/^fetch: .*shop\.db does not exist/);
    expect(readdirSync(db.folder)).toEqual([]);
  });

  it('appears with its folders only when the subjob succeeds', async () => {
    const db = await sqliteDatabase();
    const options = { url: 'sqlite:a/b c/new?.db', keys: ['id'] };
    await expect(db.write([...items(1), ...items(1)], options)).rejects.toThrow('refused');
    expect(readdirSync(db.folder)).toEqual([]);
    await db.write(items(1), options);
    expect(readdirSync(join(db.folder, 'a/b c'))).toEqual(['new?.db']);
  });

  it('does not appear after a kill, and the next run removes what was staged', async () => {
    const db = await sqliteDatabase();
    await killWhileWriting(db);
    expect(existsSync(join(db.folder, 'shop.db'))).toBe(false);
    await db.write([]);
    expect(readdirSync(db.folder)).toEqual(['shop.db']);
  });

  it('stays readable to its subjob after more is written than the cache holds', async () => {
    const db = await sqliteDatabase();
    await db.write(items(2));
    const subjob = db.subjob();
    const writer = db.writer(subjob, { url: 'sqlite:./shop.db' });
    const reader = db.reader(subjob);
    await subjob.run(async (stage) => {
      for (const { id } of items(80)) writer.write({ id, name: 'x'.repeat(1 << 20) });
      await writer.finish();
      await reader.each(stage, () => undefined);
    });
    expect(subjob.totals.read).toBe(2);
  });

  it('is named when another program has locked it', async () => {
    const db = await sqliteDatabase();
    await db.write(items(1));
    const other = openHandle(join(db.folder, 'shop.db'));
    other.exec('begin exclusive');
    const withWait = (seconds: string) => db.write(items(1), { url: `${db.url}?lock-wait=${seconds}` });
    await expect(withWait('0')).rejects.toThrow(/^save: .*shop\.db is still locked.*lock-wait/);
    await expect(withWait('1m')).rejects.toThrow('whole number of seconds');
    other.close();
  });

  it.each([0, 1])('is waited for, with a note, until a cancel or its turn, when it has %i tables', async (tables) => {
    const db = await sqliteDatabase();
    if (tables > 0) await db.write([]);
    const stop = new AbortController();
    const [first, second, cancelled] = [db.subjob(), db.subjob(), Object.assign(db.subjob(), { stop: stop.signal })];
    const write = (subjob: typeof first, id: number, meanwhile?: () => Promise<void>) => {
      const writer = db.writer(subjob);
      return subjob.run(async () => {
        items(1, id).forEach(writer.write);
        await meanwhile?.();
      });
    };
    let waiting: Promise<void> | undefined;
    await write(first, 1, async () => {
      waiting = write(second, 2);
      const ending = write(cancelled, 3).then(String, String);
      await expect.poll(() => second.notes, { timeout: 20_000 }).toEqual([expect.stringContaining('waiting for')]);
      stop.abort(new Error('cancelled'));
      expect(await ending).toContain('cancelled');
    });
    await waiting;
    expect(await db.read()).toEqual(items(2));
  });

  it('is named when it is not a database, or is damaged', async () => {
    const db = await sqliteDatabase();
    const path = join(db.folder, 'shop.db');
    await db.write(items(5000));
    writeFileSync(path, readFileSync(path).fill(7, 20_000, 40_000));
    await expect(db.read()).rejects.toThrow(/^fetch: .*shop\.db is damaged/);
    writeFileSync(path, 'id,name\n'.repeat(100));
    await expect(db.read()).rejects.toThrow(/^fetch: .*shop\.db is not a SQLite database/);
    await expect(db.write([])).rejects.toThrow(/^save: .*shop\.db is not a SQLite database/);
    await expect(db.write([], { url: 'sqlite:.' })).rejects.toThrow(/^save: cannot open/);
  });
});

describe('an existing table', () => {
  it.each([
    ['decimal(24,2)', '12345678901234567.89', 'decimal(24,2)'],
    ['int', '9007199254740993', 'real'],
    ['string', '007', 'string'],
    ['string', '12345678901234567890123', 'integer'],
  ])('refuses the %s %s, which its %s column would change', async (type, a, declared) => {
    const db = await sqliteDatabase();
    await db.run(`create table items (a ${declared})`);
    await expect(db.write([{ a }], { columns: columnsOf(`a ${type}`) })).rejects.toThrow(/column `a`: .* would be/);
  });

  it('keeps every digit in a text column', async () => {
    const db = await sqliteDatabase();
    await db.run('create table items (a text, b text, c text)');
    await db.write([{ a: 0.1 + 0.2, b: 2 ** 40, c: 3.5 }], {
      columns: columnsOf('a double', 'b int', 'c decimal(4,2)'),
    });
    expect(await db.sql('select * from items')).toEqual([['0.30000000000000004', '1099511627776', '3.50']]);
  });

  it('does not replace rows through its own conflict clause', async () => {
    const db = await sqliteDatabase();
    await db.run('create table items (id int, name text unique on conflict replace)');
    const rows = [1, 2].map((id) => ({ id, name: 'same' }));
    expect((await db.write(rows, { action: 'upsert', keys: ['id'], rejects: true })).rejected).toHaveLength(1);
  });

  it('fails the job, even with a reject port, when a trigger rolls back', async () => {
    const db = await sqliteDatabase();
    await db.write([]);
    await db.run(
      `create trigger stop before insert on items when new.id = 2 begin select raise(rollback, 'no 2'); end`,
    );
    await expect(db.write(items(3), { rejects: true })).rejects.toThrow('no 2');
    expect(await db.read()).toEqual([]);
  });

  it('keeps no index that an upsert borrowed', async () => {
    const db = await sqliteDatabase();
    await db.write(items(2));
    await db.write(items(3), { action: 'upsert', keys: ['id'] });
    expect(await db.sql('select name from sqlite_schema')).toEqual([['items']]);
  });
});

it('holds doubles that are not finite', async () => {
  const db = await sqliteDatabase();
  const columns = columnsOf('id int', 'a double');
  const rows = [NaN, Infinity, -Infinity].map((a, id) => ({ id, a }));
  await db.write(rows, { columns });
  expect(await db.read({ columns })).toEqual(rows);
});
