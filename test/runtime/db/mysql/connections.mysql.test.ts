import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';

import { parseAddress } from '../../../../runtime/db/mysql/address.ts';
import { freePort } from '../../../../scripts/server-process.ts';
import { mysqlProxy } from './mysql-proxy.ts';
import { changedUrl, describeOnBoth, killConnections } from './mysql-servers.ts';
import { columnsOf, items, type TestDatabase } from '../test-database.ts';
import { errorsWithPassword, PASSWORD_ADVICE } from '../without-password.ts';

/** The test servers keep the client's files beside that of the authority. */
async function certificateFile(db: TestDatabase, name: string): Promise<string> {
  const [[authority = ''] = []] = await db.sql('select @@ssl_ca');
  return encodeURIComponent(join(dirname(authority), name));
}

/** Gives a URL for a new user with these privileges on the test's database. */
async function withUser(db: TestDatabase, privileges: string, use: (url: string) => Promise<void>): Promise<void> {
  const name = new URL(db.url).pathname.slice(1);
  await db.run(`create user ${name} identified by 'p@ss/word'`, `grant ${privileges} on ${name}.* to ${name}`);
  try {
    await use(changedUrl(db.url, { username: name, password: encodeURIComponent('p@ss/word') }));
  } finally {
    await db.run(`drop user ${name}`);
  }
}

describeOnBoth('a connection', ({ fresh, isMariadb }) => {
  it('names a server that is down', async () => {
    const db = await fresh();
    const port = await freePort();
    const url = `mysql://ann:hunter2@127.0.0.1:${port}/shop`;
    const message = `cannot connect to MySQL at 127.0.0.1:${port}/shop: nothing is listening`;
    await expect(db.read({ url })).rejects.toThrow(`fetch: ${message}`);
    await expect(db.write([], { url })).rejects.toThrow(`save: ${message}`);
  });

  it('names a wrong password without showing it, and an unknown or missing database', async () => {
    const db = await fresh();
    const writeTo = (parts: Partial<URL>) => db.write([], { url: changedUrl(db.url, parts) });
    await expect(writeTo({ password: 'hunter2' })).rejects.toThrow(/^(?!.*hunter2).*Access denied.*Check the user/);
    await expect(writeTo({ pathname: '/nowhere' })).rejects.toThrow(`Unknown database 'nowhere'`);
    await expect(writeTo({ pathname: '' })).rejects.toThrow('the url needs a database');
  });

  it('names the variable for the password, if that is not set', async () => {
    await withUser(await fresh(), 'select', async (url) => {
      expect(await errorsWithPassword(url)).toContain(PASSWORD_ADVICE);
      expect(await errorsWithPassword(url, 'hunter2')).toContain('Check the user name and password.');
    });
  });

  it('upserts for a user who may only read and write rows', async () => {
    const db = await fresh();
    await db.write(items(10));
    await withUser(db, 'select, insert, update', async (url) => {
      await db.write(items(20), { url, action: 'upsert', keys: ['id'] });
      expect(await db.read({ url })).toEqual(items(20));
    });
  });

  it('commits nothing when a recreated table cannot be swapped in', async () => {
    const db = await fresh();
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

  it('is encrypted by default, and checks the certificate when the URL asks', async () => {
    const db = await fresh();
    const reading = { query: `show session status like 'Ssl_cipher'`, columns: columnsOf('Value string') };
    const cipher = async (search: string, hostname = '127.0.0.1') =>
      (await db.read({ ...reading, url: changedUrl(db.url, { search, hostname }) }))[0]?.Value;
    const [authority, stranger] = [await certificateFile(db, 'ca.pem'), await certificateFile(db, 'client-cert.pem')];
    expect(await cipher('ssl-mode=disabled')).toBe('');
    expect(await cipher('')).toMatch(/AES|CHACHA/);
    expect(await cipher('ssl-mode=required')).toMatch(/AES|CHACHA/);
    expect(await cipher(`ssl-ca=${authority}`)).toMatch(/AES|CHACHA/);
    expect(await cipher(`ssl-mode=verify_identity&ssl-ca=${authority}`, 'localhost')).toMatch(/AES|CHACHA/);
    await expect(cipher('ssl-mode=verify_ca')).rejects.toThrow(/cannot connect.*certificate/);
    await expect(cipher(`ssl-ca=${stranger}`)).rejects.toThrow(/cannot connect.*certificate/);

    // Through a socket file, the host of the URL serves only as the name to check.
    const [[socket] = []] = await db.sql('select @@socket');
    const elsewhere = cipher(`socket=${socket}&ssl-mode=verify_identity&ssl-ca=${authority}`, 'other.invalid');
    await expect(elsewhere).rejects.toThrow(/cannot connect.*does not match/);
  });

  it("shows the client's certificate to a server that requires one", async () => {
    const db = await fresh();
    await db.write(items(1));
    const [cert, key] = [await certificateFile(db, 'client-cert.pem'), await certificateFile(db, 'client-key.pem')];
    await withUser(db, 'select', async (url) => {
      await db.run(`alter user ${new URL(url).username} require subject '/CN=client'`);
      await expect(db.read({ url })).rejects.toThrow('Access denied');
      await expect(db.read({ url: `${url}?ssl-cert=${cert}` })).rejects.toThrow('a certificate and its key');
      await expect(db.read({ url: `${url}?ssl-cert=absent.pem` })).rejects.toThrow(/no such file.*absent\.pem/);
      expect(await db.read({ url: `${url}?ssl-cert=${cert}&ssl-key=${key}` })).toEqual(items(1));
    });
  });

  it('logs in without TLS only when the URL trusts the key that the server sends', async () => {
    const db = await fresh();
    await db.write(items(1));
    await withUser(db, 'select', async (url) => {
      const plain = db.read({ url: `${url}?ssl-mode=disabled` });
      // MariaDB's login needs no key.
      if (isMariadb) expect(await plain).toEqual(items(1));
      else await expect(plain).rejects.toThrow('add get-server-public-key=true');
      expect(await db.read({ url: `${url}?ssl-mode=disabled&get-server-public-key=true` })).toEqual(items(1));
    });
  });

  it.each([
    ['ssl-key=key.pem', 'needs ssl-cert too'],
    ['lock-wait=0', 'from 1 to 86400'],
    ['lock-wait=86401', 'from 1 to 86400'],
    ['ssl-mode=verify_identity', 'not its IP address'],
  ])('is not tried with %s', (options, message) => {
    expect(() => parseAddress(`mysql://192.0.2.1/shop?${options}`, String)).toThrow(message);
  });

  it('can use a socket file', async () => {
    const db = await fresh();
    const [[socket] = []] = await db.sql('select @@socket');
    await db.write(items(1), { url: `${db.url}?socket=${socket}` });
    expect(await db.read()).toEqual(items(1));
  });

  it('fails a reader when it drops in the middle of a result', async () => {
    const db = await fresh();
    await db.write(items(3000));
    const subjob = db.subjob();
    const reader = db.reader(subjob, { query: 'select a.* from items a, items b' });
    const reading = reader.each({ pause: () => killConnections(db) }, () => undefined);
    await expect(reading).rejects.toThrow(/^fetch: lost the connection to MySQL at 127/);
    expect(subjob.totals.read).toBeLessThan(3000 * 3000);
  });

  it('fails a reader when the network drops it', async () => {
    const db = await fresh();
    const { url } = await mysqlProxy(db.url, { cutAt: /select 1/, losesAnswer: true });
    await expect(db.read({ url, query: 'select 1 as id, null as name' })).rejects.toThrow('fetch: lost the connection');
  });

  it('lets a reader be cancelled while the server is still thinking', async () => {
    const db = await fresh();
    const reader = db.reader(db.subjob(), { query: 'select sleep(20) as id, null as name' });
    const started = Date.now();
    const stage = { pause: () => Promise.reject(new Error('cancelled')) };
    await expect(reader.each(stage, () => undefined)).rejects.toThrow('cancelled');
    expect(Date.now() - started).toBeLessThan(10_000);
  });
});
