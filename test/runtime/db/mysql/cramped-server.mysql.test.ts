// These tests change what a whole server allows, so they start one of their own.

import { afterAll, beforeAll, expect, it } from 'vitest';

import { startMariadbServer } from '../../../../scripts/mariadb-server.ts';
import { startMysqlServer } from '../../../../scripts/mysql-server.ts';
import type { Server } from '../../../../scripts/server-process.ts';
import { describeOnBoth } from './mysql-servers.ts';
import { expectUnchanged, withTwoTables } from './mysql-two-tables.ts';
import { columnsOf, items, mysqlDatabase } from '../test-database.ts';

const PACKET = 1 << 20;
const FLAGS = ['--innodb-data-file-path=ibdata1:12M', `--max-allowed-packet=${PACKET}`];

describeOnBoth('a server with little room, no TLS and odd defaults', ({ isMariadb }) => {
  let server: Server | undefined;
  beforeAll(async () => {
    server = await (isMariadb
      ? startMariadbServer(...FLAGS, '--skip-ssl')
      : startMysqlServer(...FLAGS, '--tls-version='));
  });
  afterAll(() => server?.stop());

  async function withGlobals(settings: Record<string, string | number>) {
    const db = await mysqlDatabase(server?.url);
    const all = Object.entries({ local_infile: 1, sql_select_limit: 'default', ...settings });
    await db.run(`set ${all.map(([name, value]) => `global ${name} = ${value}`).join(', ')}`);
    return db;
  }

  it('gets inserts, with one note, when it forbids LOAD DATA LOCAL', async () => {
    const db = await withGlobals({ local_infile: 0 });
    const subjob = db.subjob();
    const writers = ['items', 'other'].map((table) => db.writer(subjob, { table }));
    await subjob.run(async (stage) => {
      for (const from of [1, 101]) {
        for (const writer of writers) items(100, from).forEach(writer.write);
        await stage.pause();
      }
    });
    expect(subjob.notes).toEqual([expect.stringContaining('forbids LOAD DATA LOCAL')]);
    expect(await db.read()).toEqual(items(200));
  });

  it('gets batches that fit max_allowed_packet, and no row that does not', async () => {
    const db = await withGlobals({});
    const large = [0.1, 0.4, 0.4, 0.4, 1].map((share, id) => ({ id, name: 'é'.repeat((PACKET * share) / 2) }));
    const { rejected } = await db.write([...large, ...items(70, 5)], { rejects: true });
    expect(rejected.map(({ row, error }) => [row.id, error])).toEqual([[4, expect.stringContaining('max_allowed')]]);
    expect(await db.read()).toEqual([...large.slice(0, -1), ...items(70, 5)]);
  });

  it('cannot change values or cut results by its defaults', async () => {
    const db = await withGlobals({ sql_select_limit: 1, sql_mode: `'NO_BACKSLASH_ESCAPES'`, time_zone: `'+05:00'` });
    await db.run('create table items (id tinyint, a timestamp null)');
    const columns = columnsOf('id int', 'a timestamp');
    const rows = items(128).map(({ id }) => ({ id, a: '1970-01-01 00:00:01' }));
    expect((await db.write(rows, { columns, rejects: true })).rejected).toMatchObject([{ row: { id: 128 } }]);
    expect(await db.read({ columns })).toEqual(rows.slice(0, -1));
  });

  it('is refused by a URL that asks for TLS', async () => {
    const db = await withGlobals({});
    await expect(db.read({ url: `${db.url}?ssl-mode=required` })).rejects.toThrow('the server does not offer it');
  });

  it.each([
    ['recreated', 'recreate'],
    ['cleared', 'clear'],
  ] as const)('keeps its %s table when it runs out of room, and rejects no row for that', async (table, prepare) => {
    // New tables now go into the one file that cannot grow.
    const db = await withTwoTables(() => withGlobals({ innodb_file_per_table: 0 }));
    const subjob = db.subjob();
    const writer = db.writer(subjob, { table, prepare }, () => expect.unreachable());
    // Short enough to stay in the row's page: MariaDB 10.11 crashes when it has no room for a longer value.
    const name = 'x'.repeat(3000);
    const running = subjob.run(async () => items(4000).forEach(({ id }) => writer.write({ id, name })));
    await expect(running).rejects.toThrow(new RegExp(`The table '${table}' is full.*Free some space`));
    await expectUnchanged(db);
  });
});
