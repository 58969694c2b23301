import fc from 'fast-check';
import { expect, it } from 'vitest';

import type { AnyRow, Value } from '../../../../model/values/column.ts';
import { parseAddress } from '../../../../runtime/db/mysql/address.ts';
import { Session } from '../../../../runtime/db/mysql/session.ts';
import { ROUNDS } from '../../../support/rounds.ts';
import { mysqlProxy } from './mysql-proxy.ts';
import { describeOnBoth } from './mysql-servers.ts';
import { columnsOf, items, type TestDatabase, type WriteOptions } from '../test-database.ts';

const TEXTS = ['\ufeffa', '', ' a ', '\\N', 'NULL', '\\', 'a\tb', 'a\r\nb\r', '\0\x1a', `"'`, '😀é'];
const BYTES = [new Uint8Array(), Uint8Array.of(0, 9, 10, 92, 78, 255).subarray(1), Uint8Array.of(0xf0, 92)];

type Trial = readonly [declared: string, type: string, good: readonly Value[], doubtful: readonly Value[]];

const TRIALS: readonly Trial[] = [
  ['text', 'string', [...TEXTS, null], []],
  ['varchar(3) character set latin1 not null', 'string', ['é€', ''], ['😀', 'abcd', 'abc ', null]],
  ['varchar(9)', 'bytes', [Uint8Array.of(0xc3, 0xa9)], [Uint8Array.of(255)]],
  ['varbinary(5)', 'bytes', [...BYTES, null], [new Uint8Array(6)]],
  ['blob', 'string', TEXTS, []],
  ['tinyint not null default 5', 'int', [-128, 0], [128, null]],
  ['bigint unsigned', 'decimal(20,0)', ['18446744073709551615'], [-1, '18446744073709551616']],
  ['decimal(38,30)', 'decimal(38,30)', [1e-20, '-12345678.123456789012345678901234567891'], []],
  ['double', 'double', [0.1 + 0.2, 5e-324, Number.MAX_VALUE, -1e21], [NaN]],
  ['float', 'double', [1.1, 3e38], [1e39]],
  ['bit(1)', 'boolean', [true, false, null], []],
  ['bit(64)', 'decimal(20,0)', ['18446744073709551615', 49], [-1]],
  ['year', 'int', [0, 1901, 2155], [24, 1900]],
  ['date', 'string', ['0001-01-01'], ['2023-02-29', '0000-00-00', '2024-00-01', '', 'soon', '01/02/03', '010203']],
  ['time(6)', 'string', ['23:59:59.999999'], ['900:00:00', 'noon', '', '12']],
  ['timestamp(6) not null', 'timestamp', ['2024-03-31 02:30:00.000001'], ['1960-01-01 00:00:00', null]],
  [`enum('a', '1', '')`, 'string', ['a', '1', ''], ['2', '0', 'c']],
  [`set('a', 'b')`, 'string', ['a,b', ''], ['c', '3']],
  ['json', 'string', ['["\\n\\\\"]', 'null'], ['{', '']],
  ['int check (a > 0)', 'int', [1, null], [0]],
  ['int, foreign key (a) references parent (id)', 'int', [1, null], [2]],
];
const MARIADB_TRIALS: readonly Trial[] = [
  ['uuid', 'string', ['123e4567-e89b-12d3-a456-426614174000'], ['123', '']],
  ['inet6', 'string', ['2001:db8::1', '::ffff:192.0.2.1'], ['2001:::1']],
  ['inet4', 'string', ['192.0.2.1'], ['192.0.2.256']],
];

/** A flush of one row is never a load. */
async function writeOneByOne(db: TestDatabase, rows: readonly AnyRow[], options: WriteOptions) {
  const subjob = db.subjob();
  const rejected: { row: AnyRow; error: string }[] = [];
  const writer = db.writer(subjob, options, (row, error) => rejected.push({ row, error }));
  await subjob.run(async (stage) => {
    for (const row of rows) {
      writer.write(row);
      await stage.pause();
    }
  });
  return rejected;
}

describeOnBoth('a bulk load', ({ freshPlain: fresh, isMariadb }) => {
  it.each([...TRIALS, ...(isMariadb ? MARIADB_TRIALS : [])])(
    'into %s from %s changes no value',
    async (declared, type, good, doubtful) => {
      const db = await fresh();
      if (declared.includes('parent')) await db.run('create table parent (id int primary key) select 1 as id');
      await db.run(`create table items (id int, a ${declared}) character set utf8mb4`);
      const proxy = await mysqlProxy(db.url);
      const columns = columnsOf(`a ${type}?`, 'id int');
      const kept = items(64).map(({ id }, at) => ({ a: good[at % good.length] ?? null, id }));
      const subjob = db.subjob();
      const rejected: Value[] = [];
      const writer = db.writer(subjob, { url: proxy.url, columns }, ({ a = null }) => rejected.push(a));
      await subjob.run(async (stage) => {
        kept.forEach(writer.write);
        await stage.pause();
        expect([proxy.count('load data'), proxy.count('insert into')]).toEqual([1, 0]);
        // Each has a load to itself, since one warning would undo the load and hide the others.
        for (const a of doubtful) {
          for (const rows of [[...kept, { a, id: 0 }], kept]) {
            rows.forEach(writer.write);
            await stage.pause();
          }
        }
      });
      expect(rejected).toEqual(doubtful);
      const copies = 1 + 2 * doubtful.length;
      expect(await db.read({ columns })).toEqual(kept.flatMap((row) => Array<AnyRow>(copies).fill(row)));
    },
  );

  it('rejects exactly the rows that single inserts reject, and in the same words', async () => {
    const db = await fresh();
    await db.run('create table items (id int primary key, name varchar(4) not null unique, n tinyint check (n <> 7))');
    const columns = columnsOf('id int', 'name string?', 'n int?');
    const flaw = fc.constantFrom({ id: 3 }, { name: 'N5' }, { name: null }, { name: 'too long' }, { n: 7 }, { n: 300 });
    const flaws = fc.array(fc.tuple(fc.oneof(fc.nat(99), fc.constantFrom(0, 99)), flaw), { maxLength: 4 });
    for (const drawn of fc.sample(flaws, { numRuns: 4 * ROUNDS, seed: 1 })) {
      const rows = items(100, 0).map(({ id }) => ({ id, name: `n${id}`, n: 1, ...new Map(drawn).get(id) }));
      const expected = await writeOneByOne(db, rows, { columns, prepare: 'clear' });
      const table = await db.sql('select * from items order by id');
      const { rejected } = await db.write(rows, { columns, prepare: 'clear', rejects: true });
      expect(rejected.map(({ row, error }) => ({ row, error }))).toEqual(expected);
      expect(await db.sql('select * from items order by id')).toEqual(table);
    }
  });

  it('fails on a duplicate key, which the server only warns of', async () => {
    const db = await fresh();
    const writing = db.write([...items(100), ...items(1)], { keys: ['id'] });
    await expect(writing).rejects.toThrow('refused the row with id = 1: Duplicate entry');
    expect(await db.tables()).toEqual([]);
  });

  it('lets the job read on while the server works, and still fails on what the server then says', async () => {
    const db = await fresh();
    await db.run('create table items (id int primary key, name text)');
    const other = await Session.open(parseAddress(db.url, String), 'writing', 'start transaction');
    await other.run(`insert into items values (70, 'first')`);
    const subjob = db.subjob();
    const writer = db.writer(subjob, {});
    const running = subjob.run(async (stage) => {
      items(100).forEach(writer.write);
      // The load cannot end before the other session does.
      await stage.pause();
      items(100, 101).forEach(writer.write);
      await other.run('commit');
    });
    await expect(running).rejects.toThrow(/refused the row with id = 70.*Duplicate entry/);
    await other.close();
    expect(await db.sql('select * from items')).toEqual([['70', 'first']]);
  });

  it('does not make the server refuse good rows after a null in the last one', async () => {
    const db = await fresh();
    await db.run('create table items (id int, name text not null)');
    const { rejected } = await db.write([...items(70), { id: 71, name: null }], { rejects: true });
    expect(rejected).toMatchObject([{ row: { id: 71 }, error: `Column 'name' cannot be null` }]);
  });

  it('goes on after rejects', async () => {
    const db = await fresh();
    const proxy = await mysqlProxy(db.url);
    const subjob = db.subjob();
    const writer = db.writer(subjob, { url: proxy.url, keys: ['id'] }, () => undefined);
    await subjob.run(async (stage) => {
      for (const from of [1, 100, 200, 300]) {
        items(100, from).forEach(writer.write);
        await stage.pause();
      }
    });
    expect(subjob.totals).toMatchObject({ written: 399, rejected: 1 });
    expect([proxy.count('load data'), proxy.count('rollback to')]).toEqual([4, 1]);
  });

  it('keeps the empty lines of a single column', async () => {
    const db = await fresh();
    const rows = items(70).map(({ id }) => ({ a: id === 9 ? null : '' }));
    await db.write(rows, { columns: columnsOf('a string?') });
    expect(await db.sql(`select count(*), sum(a = '') from items`)).toEqual([['70', '69']]);
  });

  it('numbers rows in order with no gaps, and keeps an id of 0', async () => {
    const db = await fresh();
    await db.run('create table items (id int auto_increment primary key, name text)');
    const columns = columnsOf('id int?', 'name string');
    await db.write(items(200), { columns: columnsOf('name string') });
    await db.write(items(200, 201), { columns: columnsOf('name string') });
    await db.write(
      items(63, 401).map((row) => ({ ...row, id: null })),
      { columns },
    );
    await db.write([...items(1, 0), ...items(62, 464)]);
    expect(await db.read()).toEqual(items(526, 0));
  });

  it.each([
    ['a required column is left out', 'id int, name text, more int not null', /'more' doesn't have a default/],
    ['a column is computed', 'id int, name varchar(20) as (id + 1)', /generated column 'name'/],
  ])('is not used where %s', async (_, definition, message) => {
    const db = await fresh();
    await db.run(`create table items (${definition})`);
    await expect(db.write(items(70))).rejects.toThrow(message);
  });

  it('sends its own rows, whatever file the server asks for', async () => {
    const db = await fresh();
    const proxy = await mysqlProxy(db.url, { rewrite: ['millrace.tsv', 'package.json'] });
    await db.write(items(70), { url: proxy.url });
    expect(proxy.answered()).toContain('\xfbpackage.json');
    expect(proxy.sent()).not.toContain('dependencies');
    expect(await db.read()).toEqual(items(70));
  });

  it.each(['reading', 'writing'] as const)('is the only statement of a %s session that sends a file', async (use) => {
    const db = await fresh();
    await db.run('create table items (line text)');
    const session = await Session.open(parseAddress(db.url, String), use, 'set session transaction read write');
    await expect(session.run(`load data local infile 'package.json' into table items`)).rejects.toThrow(/local/i);
    await session.close();
    expect(await db.sql('select * from items')).toEqual([]);
  });
});
