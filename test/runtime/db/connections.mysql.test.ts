import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';

import { columnsOf, items, MYSQL_URL, mysqlDatabase, type TestDatabase } from './test-database.ts';

const changed = (url: string, parts: Partial<URL>) => Object.assign(new URL(url), parts).href;

/** Ends the connections that the test's reader or writer has to its database. */
async function dropConnections(db: TestDatabase): Promise<void> {
  const ids = await db.sql(
    'select id from information_schema.processlist where db = database() and id <> connection_id()',
  );
  for (const [id] of ids) await db.sql(`kill ${id}`).catch(() => undefined);
}

/** Gives a URL for a new user with these privileges on the test's database. */
async function withUser(db: TestDatabase, privileges: string, use: (url: string) => Promise<void>): Promise<void> {
  const name = new URL(db.url).pathname.slice(1);
  await db.run(`create user ${name} identified by 'p@ss/word'`, `grant ${privileges} on ${name}.* to ${name}`);
  try {
    await use(changed(db.url, { username: name, password: encodeURIComponent('p@ss/word') }));
  } finally {
    await db.run(`drop user ${name}`);
  }
}

describe.skipIf(MYSQL_URL === '')('a MySQL connection', () => {
  it('names a server that is down', async () => {
    const db = await mysqlDatabase();
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    await once(server.close(), 'close');
    const url = `mysql://ann:hunter2@127.0.0.1:${port}/shop`;
    const message = `cannot connect to MySQL at 127.0.0.1:${port}/shop: nothing is listening`;
    await expect(db.read({ url })).rejects.toThrow(`fetch: ${message}`);
    await expect(db.write([], { url })).rejects.toThrow(`save: ${message}`);
  });

  it('names a wrong password without showing it, and an unknown or missing database', async () => {
    const db = await mysqlDatabase();
    const writeTo = (parts: Partial<URL>) => db.write([], { url: changed(db.url, parts) });
    await expect(writeTo({ password: 'hunter2' })).rejects.toThrow(/^(?!.*hunter2).*Access denied.*Check the user/);
    await expect(writeTo({ pathname: '/nowhere' })).rejects.toThrow(`Unknown database 'nowhere'`);
    await expect(writeTo({ pathname: '' })).rejects.toThrow('the url needs a database');
  });

  it('upserts for a user who may only read and write rows', async () => {
    const db = await mysqlDatabase();
    await db.write(items(10));
    await withUser(db, 'select, insert, update', async (url) => {
      await db.write(items(20), { url, action: 'upsert', keys: ['id'] });
      expect(await db.read({ url })).toEqual(items(20));
    });
  });

  it('commits nothing when a recreated table cannot be swapped in', async () => {
    const db = await mysqlDatabase();
    await db.write(items(1));
    await db.write(items(1), { table: 'other' });
    await withUser(db, 'select, insert, create, drop', async (url) => {
      const subjob = db.subjob();
      const writers = [db.writer(subjob, { url }), db.writer(subjob, { url, table: 'other', prepare: 'recreate' })];
      const running = subjob.run(async () => writers.forEach((writer) => items(2).forEach(writer.write)));
      await expect(running).rejects.toThrow('ALTER command denied');
    });
    expect(await db.read()).toEqual(items(1));
    expect(await db.tables()).toEqual(['items', 'other']);
  });

  it('leaves alone the staged table of another run', async () => {
    const db = await mysqlDatabase();
    const subjob = db.subjob();
    const writer = db.writer(subjob);
    await subjob.run(async () => {
      await db.write([], { table: 'other' });
      items(2).forEach(writer.write);
    });
    expect(await db.read()).toEqual(items(2));
  });

  it('is encrypted by default, and checks the certificate when the URL asks', async () => {
    const db = await mysqlDatabase();
    const query = `select variable_value as a from performance_schema.session_status where variable_name = 'Ssl_cipher'`;
    const cipher = async (options: string) =>
      (await db.read({ url: `${db.url}?${options}`, query, columns: columnsOf('a string') }))[0]?.a;
    const [[folder = ''] = []] = await db.sql('select @@datadir');
    expect(await cipher('ssl-mode=disabled')).toBe('');
    expect(await cipher('')).not.toBe('');
    expect(await cipher('ssl-mode=required')).not.toBe('');
    expect(await cipher(`ssl-ca=${join(folder, 'ca.pem')}`)).not.toBe('');
    await expect(cipher('ssl-mode=verify_ca')).rejects.toThrow(/cannot connect.*certificate/);
    await expect(cipher(`ssl-mode=verify_identity&ssl-ca=${join(folder, 'ca.pem')}`)).rejects.toThrow('cannot connect');
  });

  it('logs in without TLS only when the URL trusts the key that the server sends', async () => {
    const db = await mysqlDatabase();
    await db.write(items(1));
    await withUser(db, 'select', async (url) => {
      await expect(db.read({ url: `${url}?ssl-mode=disabled` })).rejects.toThrow('add get-server-public-key=true');
      expect(await db.read({ url: `${url}?ssl-mode=disabled&get-server-public-key=true` })).toEqual(items(1));
    });
  });

  it('can use a socket file', async () => {
    const db = await mysqlDatabase();
    const [[socket] = []] = await db.sql('select @@socket');
    await db.write(items(1), { url: `${db.url}?socket=${socket}` });
    expect(await db.read()).toEqual(items(1));
  });

  it('fails a reader when it drops in the middle of a result', async () => {
    const db = await mysqlDatabase();
    await db.write(items(3000));
    const subjob = db.subjob();
    const reader = db.reader(subjob, { query: 'select a.* from items a, items b' });
    const reading = reader.each({ pause: () => dropConnections(db) }, () => undefined);
    await expect(reading).rejects.toThrow(/^fetch: lost the connection to MySQL at 127/);
    expect(subjob.totals.read).toBeLessThan(3000 * 3000);
  });

  it('lets a reader be cancelled while the server is still thinking', async () => {
    const db = await mysqlDatabase();
    const reader = db.reader(db.subjob(), { query: 'select sleep(20) as id, null as name' });
    const started = Date.now();
    const stage = { pause: () => Promise.reject(new Error('cancelled')) };
    await expect(reader.each(stage, () => undefined)).rejects.toThrow('cancelled');
    expect(Date.now() - started).toBeLessThan(10_000);
  });

  it.each(['idle', 'busy'])('fails a writer when it drops while %s, and leaves nothing', async (state) => {
    const db = await mysqlDatabase();
    const subjob = db.subjob();
    const writer = db.writer(subjob, {}, () => expect.unreachable());
    const running = subjob.run(async (stage) => {
      if (state === 'busy') items(300_000).forEach(writer.write);
      await Promise.all([stage.pause(), dropConnections(db)]);
      await sleep(200);
    });
    await expect(running).rejects.toThrow(/^save: .*lost the connection to MySQL/);
    expect(await db.tables()).toEqual([]);
  });
});
