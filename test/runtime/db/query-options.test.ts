import { describe, expect, it } from 'vitest';
import { parameterNames } from '../../../model/values/sql-parameters.ts';
import { columnsOf, items, sqliteDatabase } from './test-database.ts';

describe('a reader that goes by position', () => {
  it('takes the first columns, and fails if there are too few', async () => {
    const db = await sqliteDatabase();
    await db.write(items(1));
    const read = (query: string) => db.read({ query, findBy: 'position' });
    expect(await read(`select 7 as name, 'x' as id, 0`)).toEqual([{ id: 7, name: 'x' }]);
    await expect(read('select 7 as id')).rejects.toThrow('has nothing for `name`');
  });
});

describe('a variable in a quoted name', () => {
  it('counts only there', () => {
    expect(parameterNames('select \'${a}\', "${b}", `${c}` -- "${d}"', 'sqlite')).toEqual(['b', 'c']);
    expect(parameterNames('select "${b}", `${c}`', 'mysql')).toEqual(['c']);
  });

  it('stays one name, whatever its text', async () => {
    const db = await sqliteDatabase();
    await db.write(items(1), { table: 'old "items" :x' });
    const parameters = { table: { type: 'string', value: '"items" :x' } };
    expect(await db.read({ query: 'select * from "old ${table}"', parameters })).toEqual(items(1));
  });
});

describe('a writer', () => {
  it('creates a table by its definition, whose columns may convert values', async () => {
    const db = await sqliteDatabase();
    const options = { columns: columnsOf('code string'), definition: 'id integer primary key, code int' };
    await expect(db.write([{ code: '007' }], options)).rejects.toThrow('would be changed');
    await db.write([{ code: '007' }], { ...options, convert: true });
    expect(await db.sql('select * from items')).toEqual([['1', '7']]);
  });

  it('takes a schema only in PostgreSQL', async () => {
    const db = await sqliteDatabase();
    await expect(db.write(items(1), { schema: 'eu' })).rejects.toThrow('only a table in PostgreSQL');
  });
});
