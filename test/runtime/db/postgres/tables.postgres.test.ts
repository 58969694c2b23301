import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

import type { AnyRow } from '../../../../model/values/column.ts';
import { ROUNDS } from '../../../support/rounds.ts';
import { columnsOf, items, POSTGRES_URL, postgresDatabase } from '../test-database.ts';
import { changed, databaseWith, newUser, proxyTo } from './fixtures.ts';

const ITEMS = 'create table items (id int primary key, name text)';
const trigger = (when: string, body: string) => `
  create function guard() returns trigger language plpgsql as $$ begin ${body}; end $$;
  create trigger guard ${when} on items for each row execute function guard()`;
const idsOf = (rejected: readonly { row: AnyRow }[]) => rejected.map(({ row }) => row.id);

/** A proxy that keeps the text of what the client sends. */
async function recorded(url: string) {
  let sent = '';
  const proxy = await proxyTo(url, { intercept: (data) => (sent += data.toString('latin1')) === '' });
  return { url: proxy.url, count: (text: string) => sent.split(text).length - 1 };
}

describe.skipIf(POSTGRES_URL === '')('writing to a PostgreSQL table', () => {
  it('copies in bulk, and goes on batching around a refused row', async () => {
    const db = await databaseWith(ITEMS, `insert into items values (3000, 'taken')`);
    const { url, count } = await recorded(db.url);
    const { rejected } = await db.write(items(20_000), { url, rejects: true });
    expect(rejected).toMatchObject([{ error: expect.stringContaining('Key (id)=(3000) already exists') }]);
    expect(count('from stdin')).toBeLessThan(25);
    expect(count('insert into')).toBe(0);
  });

  it('spends one statement on each of a run of refused rows, and leaves no savepoint open', async () => {
    const db = await databaseWith(ITEMS, 'insert into items select generate_series(1, 200)');
    const { url, count } = await recorded(db.url);
    const { totals } = await db.write(items(1000), { url, rejects: true });
    expect(totals).toMatchObject({ rejected: 200, written: 800 });
    expect(count('from stdin')).toBeLessThan(230);
    expect(count('release millrace')).toBe(count('savepoint millrace'));
  });

  it('inserts in batches where COPY is forbidden', async () => {
    const db = await databaseWith(
      ITEMS,
      trigger(
        'before insert',
        `
      if current_query() like 'copy%' then raise feature_not_supported; end if; return new`,
      ),
    );
    const { url, count } = await recorded(db.url);
    await db.write(items(1000), { url });
    expect(await db.read()).toEqual(items(1000));
    expect(count('insert into')).toBeLessThan(12);
  });

  it('follows rules, which COPY would pass over', async () => {
    const db = await databaseWith(
      `${ITEMS}; create table large (like items)`,
      'create rule divert as on insert to items where new.id > 6 do instead insert into large values (new.*)',
    );
    await db.write(items(7));
    await db.write(items(1, 8), { action: 'upsert', keys: ['id'] });
    expect(await db.read()).toEqual(items(6));
    expect(await db.read({ query: 'select * from large' })).toEqual(items(2, 7));
  });

  it('rejects what row-level security does not allow', async () => {
    const db = await databaseWith(
      `${ITEMS}; alter table items enable row level security`,
      'create policy seeing on items for select using (true)',
      'create policy adding on items for insert with check (id <> 3)',
      'create policy changing on items for update using (id <> 5)',
    );
    const options = { url: await newUser(db, 'select, insert, update'), keys: ['id'], rejects: true };
    expect(idsOf((await db.write(items(8), options)).rejected)).toEqual([3]);
    const { rejected } = await db.write(items(9), { ...options, action: 'upsert' });
    expect(idsOf(rejected)).toEqual([3, 5]);
    expect(rejected.every(({ error }) => error.includes('row-level security'))).toBe(true);
    await expect(db.write(items(1), { ...options, action: 'delete' })).rejects.toThrow('permission denied');
    await expect(db.write([], { ...options, prepare: 'recreate' })).rejects.toThrow('does not own it');
  });

  it('rejects what a trigger raises, and does not take a skipped update for a missing row', async () => {
    const db = await databaseWith(
      'create table items (id int, name text)',
      trigger(
        'before insert or update',
        `if new.id = 4 then raise 'not four'; end if;
        return case when tg_op = 'INSERT' then new end`,
      ),
    );
    for (const action of ['upsert', 'upsert', 'update'] as const) {
      const { rejected } = await db.write(items(8), { action, keys: ['id'], rejects: true });
      expect(rejected).toMatchObject([{ row: { id: 4 }, error: action === 'update' ? /no row/ : 'not four' }]);
    }
    expect(await db.read()).toHaveLength(7);
  });

  it('routes rows to partitions, and rejects those that have none', async () => {
    const db = await databaseWith(
      `${ITEMS} partition by range (id)`,
      'create table low partition of items for values from (1) to (9)',
    );
    expect(idsOf((await db.write(items(9), { action: 'upsert', keys: ['id'], rejects: true })).rejected)).toEqual([9]);
    await expect(db.write([], { table: 'low', prepare: 'recreate' })).rejects.toThrow('it is a partition');
  });

  it('checks deferred constraints after the last row, and before anything is published', async () => {
    const db = await databaseWith(ITEMS, 'create table parts (id int references items initially deferred, name text)');
    const load = (parents: number) => {
      const subjob = db.subjob();
      const [child, parent] = [db.writer(subjob, { table: 'parts' }), db.writer(subjob)];
      const [target] = subjob.targets;
      return subjob.run(async () => {
        items(3).forEach(child.write);
        items(parents).forEach(parent.write);
        await target?.prepare();
        expect(parents).toBe(3);
      });
    };
    await expect(load(2)).rejects.toThrow('Key (id)=(3) is not present in table "items"');
    await load(3);
    expect(await db.read()).toEqual(items(3));
  });

  it('refuses a view, and to recreate a table under one', async () => {
    const db = await databaseWith(ITEMS, 'create view shown as select * from items');
    await expect(db.write([], { table: 'shown' })).rejects.toThrow('it is a view');
    await expect(db.write([], { prepare: 'recreate' })).rejects.toThrow('the view `shown` depends on it');
  });

  it.each(['clear', 'recreate'] as const)('can %s a parent while it recreates the child', async (prepare) => {
    const db = await databaseWith(
      `${ITEMS}; create table parts (id int references items)`,
      'insert into items values (9); insert into parts values (9)',
    );
    const subjob = db.subjob();
    const writers = [
      db.writer(subjob, { prepare }),
      db.writer(subjob, { table: 'parts', prepare: 'recreate', keys: ['id'] }),
    ];
    await subjob.run(async () => writers.forEach((writer) => items(2).forEach(writer.write)));
    expect(await db.read({ query: 'select * from items natural full join parts order by id' })).toEqual(items(2));
    expect(await db.sql(`select 'parts_pkey'::regclass`)).toEqual([['parts_pkey']]);
  });

  it("rejects text that the database's encoding lacks", async () => {
    const db = await postgresDatabase();
    const name = `latin_${process.pid}`;
    await db.run(`create database ${name} template template0 encoding 'LATIN1' locale 'C'`);
    try {
      const url = changed(db.url, { pathname: name, search: '' });
      const rows = ['é', '😀'].map((text, id) => ({ id, name: text }));
      expect(idsOf((await db.write(rows, { url, rejects: true })).rejected)).toEqual([1]);
      expect(await db.read({ url })).toEqual(rows.slice(0, 1));
    } finally {
      await db.run(`drop database ${name} with (force)`);
    }
  });

  it.each([
    'id int primary key, link int check (link % 7 <> 0)',
    'id int, link smallint not null',
    'id int primary key, link int references items',
    'id int primary key, link int unique deferrable',
    'id int, link int, exclude using btree (link with =) where (id > 10)',
  ])('gives what single statements would, on a table of %s', async (definition) => {
    const db = await databaseWith(
      `create table items (${definition}); create table model (${definition.replace('items', 'model')})`,
      `create function apply(action text, key int, value int) returns boolean language plpgsql as $$ begin
        if action = 'delete' then delete from model where id = key;
        elsif action <> 'insert' then update model set link = value where id = key; end if;
        if not found and action in ('insert', 'upsert') then insert into model values (key, value); end if;
        return found;
      exception when integrity_constraint_violation then return false; end $$`,
    );
    const number = fc.integer({ min: 1, max: 60 });
    const row = fc.record({ id: number, link: fc.option(number) });
    const rows = fc.oneof(
      fc.array(row, { size: 'medium', maxLength: 40, minLength: 8 }),
      fc.uniqueArray(row, { minLength: 8, selector: ({ id }) => id }),
    );
    const step = fc.tuple(fc.constantFrom('insert', 'upsert', 'upsert', 'update', 'delete'), rows);
    const options = { columns: columnsOf('id int', 'link int?'), keys: ['id'], rejects: true };
    const all = (table: string) => db.sql(`select * from ${table} order by 1, 2`);

    for (const [action, batch] of fc.sample(step, { numRuns: 6 * ROUNDS, seed: 5 })) {
      const [applied = []] = await db.sql(
        `select ${batch.map(({ id, link }) => `apply('${action}', ${id}, ${link})`).join()}`,
      );
      const expected = batch.filter((_, at) => applied[at] === 'f');
      expect((await db.write(batch, { ...options, action })).rejected.map((reject) => reject.row)).toEqual(expected);
      expect(await all('items')).toEqual(await all('model'));
    }
  });
});
