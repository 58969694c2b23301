import { describe, expect, it, onTestFinished } from 'vitest';

import { changedUrl, describeOnBoth, killConnections, otherConnections } from '../mysql/mysql-servers.ts';
import { backends, marked, untilWaiting } from '../postgres/fixtures.ts';
import { columnsOf, items, POSTGRES_URL, postgresDatabase } from '../test-database.ts';
import { spanningBehaviours } from './behaviours.ts';
import { transactionOn } from './subjobs.ts';

const NAME = columnsOf('name string');

describeOnBoth('a transaction across subjobs', ({ freshPlain: open, isMariadb }) => {
  /** With no privilege beyond its database, which in MySQL rules out an XA transaction. */
  async function asUser(privileges = 'all') {
    const db = await open();
    const username = new URL(db.url).pathname.slice(1);
    await db.run(`create user ${username}`, `grant ${privileges} on ${username}.* to ${username}`);
    onTestFinished(() => db.run(`drop user ${username}`));
    return Object.assign(db, { url: changedUrl(db.url, { username, password: '' }) });
  }

  spanningBehaviours(asUser);

  async function afterWriting(...statements: string[]) {
    const db = await open();
    await db.write(items(1));
    await db.run(...statements);
    const inside = transactionOn(db);
    await inside.write(items(1, 2));
    return { db, inside };
  }

  it.each(['truncate items', 'create table a (n int)', 'call sly()'])('refuses %s, which would commit', async (sql) => {
    for (const db of [await open(), await asUser()]) {
      await db.write(items(1));
      await db.run('create procedure sly() commit');
      const inside = transactionOn(db);
      await inside.write(items(1, 2));
      await expect(inside.sql(`set @a = 1; ${sql}`)).rejects.toThrow(/statement 2 .* [wc]ould commit/);
      await inside.rollBack();
      expect([await db.read(), await db.tables(), inside.notes]).toEqual([items(1), ['items'], []]);
    }
  });

  it('gives a procedure the table that it has recreated, and refuses to hide one from a view', async () => {
    const { db, inside } = await afterWriting('create procedure trim_items() delete from items where id = 5');
    await db.run('create table a (id int)', 'create view b as select * from a');
    await inside.write(items(2, 5), { prepare: 'recreate' });
    await inside.sql('call trim_items()');
    await inside.commit();
    expect(await db.read()).toEqual(items(1, 6));
    await expect(transactionOn(db).write([], { table: 'a', prepare: 'recreate' })).rejects.toThrow('the view `b`');
  });

  it('runs or clearly refuses a statement that names a new table twice', async () => {
    const { inside } = await afterWriting();
    await inside.write(items(1), { table: 'a' });
    const doubled = inside.sql('insert into a select * from a').then(({ totals }) => totals.written);
    await (isMariadb ? expect(doubled).resolves.toBe(1) : expect(doubled).rejects.toThrow('only once'));
  });

  it('does not roll back to a savepoint from before a table was recreated', async () => {
    const { inside } = await afterWriting();
    await inside.sql('savepoint s');
    await inside.write(items(1), { prepare: 'recreate' });
    await expect(inside.sql('rollback to savepoint s')).rejects.toThrow('does not exist');
  });

  it("keeps a script's settings from later subjobs", async () => {
    const { inside } = await afterWriting();
    await inside.sql(`set names latin1, time_zone = '+05:00'`);
    const query = `select concat(@@time_zone, char_length('é'), @@sql_mode = @@global.sql_mode) as name`;
    expect(await inside.read({ query, columns: NAME })).toEqual([{ name: '+00:0011' }]);
  });

  it("ends a later subjob's query on a cancel", async () => {
    const { db, inside } = await afterWriting();
    const reading = expect(inside.read({ query: 'select sleep(50) as name', columns: NAME })).rejects.toThrow(
      'cancelled',
    );
    await expect.poll(() => otherConnections(db, `info like 'select sleep%'`), { timeout: 30_000 }).toHaveLength(1);
    inside.cancel(new Error('cancelled'));
    await reading;
    await inside.rollBack();
    await expect.poll(() => otherConnections(db), { timeout: 30_000 }).toEqual([]);
    expect(await db.read()).toEqual(items(1));
  });

  it('tries the privileges that publishing takes before it commits', async () => {
    const db = await asUser('select, insert, create, drop, create temporary tables');
    await db.run('create table items (id bigint, name text)');
    const inside = transactionOn(db);
    await inside.write(items(1));
    await expect(inside.write(items(1), { table: 'a' })).rejects.toThrow('ALTER command denied');
    await inside.rollBack();
    expect([await db.read(), await db.tables()]).toEqual([[], ['items']]);
  });

  it('commits nothing while another client keeps it from replacing a table', async () => {
    const db = await open();
    await db.write(items(1));
    await db.run('create table a (n int)');
    const [inside, url] = [transactionOn(db), `${db.url}&lock-wait=1`];
    await inside.write(items(1, 2), { url });
    await inside.write(items(1), { url, table: 'a', prepare: 'recreate' });
    await db.run('start transaction', 'select * from a');
    await expect(inside.commit()).rejects.toThrow('Another client holds a lock');
    await db.run('rollback');
    await inside.rollBack();
    expect([await db.read(), await db.tables()]).toEqual([items(1), ['a', 'items']]);
  });

  it("commits no write that follows a reader's deadlock", async () => {
    const db = await asUser();
    await db.write(items(50), { keys: ['id'] });
    const inside = transactionOn(db);
    await inside.sql('delete from items where id = 1');
    // The server ends the transaction that has changed less.
    await db.run('start transaction', 'delete from items where id > 10');
    const waiting = db.run('delete from items where id = 1', 'rollback');
    const query = 'select * from items where id = 20 for update';
    await expect(inside.copy({ query }, (row) => row, { prepare: 'clear' })).rejects.toThrow(/Deadlock|XAER|XA_RB/);
    await Promise.all([inside.rollBack(), waiting]);
    expect(await db.read()).toEqual(items(50));
  });

  it('never starts afresh after losing its connection', async () => {
    const { db, inside } = await afterWriting();
    await killConnections(db);
    await expect(inside.write(items(1, 3))).rejects.toThrow('lost the connection');
    await inside.rollBack();
    expect(await db.read()).toEqual(items(1));
  });
});

describe.skipIf(POSTGRES_URL === '')('a transaction across subjobs in PostgreSQL', () => {
  spanningBehaviours(postgresDatabase);

  it('checks deferred constraints at the end, before any database commits', async () => {
    const db = await postgresDatabase();
    const inside = transactionOn(db);
    await inside.write(items(1), { url: 'sqlite:first.db' });
    await inside.sql('create table a (id int primary key, up int references a deferrable initially deferred)');
    await inside.sql('insert into a values (1, 2)');
    await expect(inside.commit()).rejects.toThrow('violates foreign key');
    await inside.rollBack();
    await expect(db.read({ url: 'sqlite:first.db' })).rejects.toThrow('does not exist');
  });

  it('gives functions and triggers the table that an earlier subjob has recreated', async () => {
    const db = await postgresDatabase();
    await db.write(items(1));
    await db.run(
      `create function names() returns setof text language plpgsql as 'begin return query select name from items; end'`,
      `create function log() returns trigger language plpgsql as 'begin insert into items values (new.*); return new; end'`,
      'create table a (id bigint, name text); create trigger t before insert on a for each row execute function log()',
    );
    const inside = transactionOn(db);
    await inside.write(items(1, 2), { prepare: 'recreate' });
    expect(await inside.read({ query: 'select names() as name', columns: NAME })).toEqual([{ name: 'item 2' }]);
    await inside.write(items(1, 3), { prepare: 'recreate', keys: ['id'] });
    await inside.write(items(1, 4), { table: 'a' });
    await inside.commit();
    expect(await db.read()).toEqual(items(2, 3));
  });

  it('takes no more locks for each time that it recreates a table, unless a script has altered it', async () => {
    const db = await postgresDatabase();
    const inside = transactionOn(db);
    const query = 'select count(*)::text as name from pg_locks where pid = pg_backend_pid()';
    const locksAfterRecreating = () =>
      inside.write(items(1), { prepare: 'recreate' }).then(() => inside.read({ query, columns: NAME }));
    await locksAfterRecreating();
    expect(await locksAfterRecreating()).toEqual(await locksAfterRecreating());
    await inside.sql('alter table items add extra int');
    await locksAfterRecreating();
    await inside.commit();
    expect(await db.sql('select * from items')).toEqual([['1', 'item 1']]);
  });

  it("keeps a script's settings from later subjobs", async () => {
    const inside = transactionOn(await postgresDatabase());
    await inside.write(items(1));
    await inside.sql(`set datestyle = german; select set_config('search_path', '', false)`);
    const query = `select date '2024-01-02' as name from items`;
    expect(await inside.read({ query, columns: NAME })).toEqual([{ name: '2024-01-02' }]);
  });

  it('notes a url that cannot share the connection', async () => {
    const db = await postgresDatabase();
    await db.write(items(1));
    const inside = transactionOn(db);
    await inside.write(items(1, 2));
    expect(await inside.read({ url: `${db.url}&options=-c%20jit=off` })).toEqual(items(1));
    expect(inside.notes).toEqual([expect.stringContaining('does not see those changes')]);
  });

  it("ends a later subjob's statement on a cancel", async () => {
    const db = await postgresDatabase();
    const inside = transactionOn(db);
    await inside.write(items(1), { url: marked(db) });
    const sleeping = expect(inside.sql('select pg_sleep(50)')).rejects.toThrow('cancelled');
    await untilWaiting(db, 'Timeout');
    inside.cancel(new Error('cancelled'));
    await sleeping;
    await inside.rollBack();
    await expect.poll(() => backends(db), { timeout: 30_000 }).toEqual([]);
    expect(await db.tables()).toEqual([]);
  });
});
