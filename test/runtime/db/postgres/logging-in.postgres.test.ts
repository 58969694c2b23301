import { createPrivateKey } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';

import { freePort } from '../../../../scripts/server-process.ts';
import { columnsOf, items, POSTGRES_URL, postgresDatabase, type TestDatabase } from '../test-database.ts';
import { errorsWithPassword, PASSWORD_ADVICE } from '../without-password.ts';
import { changed, databaseWith, newUser, proxyTo, schemaOf } from './fixtures.ts';

const withOptions = (url: string, search: string, parts: Partial<URL> = {}) => changed(url, { search, ...parts });

async function isSecure(db: TestDatabase, url: string) {
  const query = 'select ssl from pg_stat_ssl where pid = pg_backend_pid()';
  return (await db.read({ url, query, columns: columnsOf('ssl boolean') }))[0]?.ssl;
}

/** The server's certificate is its own authority, so it serves as a client's too. */
async function copyCertificate(db: TestDatabase): Promise<void> {
  const [[certificate = '', key = ''] = []] = await db.sql(
    `select pg_read_file('server.crt'), pg_read_file('server.key')`,
  );
  const locked = createPrivateKey(key).export({
    type: 'pkcs8',
    format: 'pem',
    cipher: 'aes-128-cbc',
    passphrase: 'pw',
  });
  writeFileSync(join(db.folder, 'ca.crt'), certificate);
  writeFileSync(join(db.folder, 'locked.key'), locked);
}

describe.skipIf(POSTGRES_URL === '')('logging in to PostgreSQL', () => {
  it('names a server that is down or silent, and a database or schema that is not there', async () => {
    const db = await postgresDatabase();
    const port = await freePort();
    await expect(db.write([], { url: changed(db.url, { port: String(port) }) })).rejects.toThrow(
      `save: cannot connect to PostgreSQL at 127.0.0.1:${port}/postgres: nothing is listening`,
    );
    const silent = await proxyTo(`${db.url}&connect_timeout=1`, { intercept: () => true });
    await expect(db.read({ url: silent.url })).rejects.toThrow('did not answer in time');
    await expect(db.read({ url: changed(db.url, { pathname: '/nowhere' }) })).rejects.toThrow(
      '"nowhere" does not exist',
    );
    await expect(db.read({ url: `${db.url}x` })).rejects.toThrow(`has no schema \`${schemaOf(db)}x\``);
  });

  it('uses SCRAM, bound to the channel if asked, and never shows a password', async () => {
    const db = await postgresDatabase();
    const url = await newUser(db, 'select', 'by_password');
    expect(await isSecure(db, url)).toBe(false);
    expect(await isSecure(db, withOptions(url, 'channel_binding=require'))).toBe(true);
    await expect(isSecure(db, `${url}&channel_binding=require`)).rejects.toThrow('requires channel_binding');
    await expect(isSecure(db, withOptions(db.url, 'channel_binding=require'))).rejects.toThrow('channel_binding');
    await expect(isSecure(db, changed(url, { password: 'hunter2' }))).rejects.toThrow(
      /^(?!.*hunter2).*password authentication failed.*Check the user/,
    );
  });

  it('takes nothing from PG variables or a password file', async () => {
    const db = await postgresDatabase();
    await db.write(items(1));
    const url = await newUser(db, 'select', 'by_password');
    writeFileSync(join(db.folder, 'pgpass'), '*:*:*:*:p@ss/wörd\n', { mode: 0o600 });
    const variables = {
      ...{ PGHOST: db.folder, PGPORT: '1', PGDATABASE: 'nowhere', PGUSER: 'nobody', PGPASSWORD: 'p@ss/wörd' },
      ...{ PGOPTIONS: '-c role=nobody', PGSSLMODE: 'verify-full', PGSSLNEGOTIATION: 'direct', PGREPLICATION: 'true' },
      ...{ PGBINARY: '1', PGCLIENT_ENCODING: 'LATIN1', PGPASSFILE: join(db.folder, 'pgpass') },
    };
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    expect(await db.read({ url })).toEqual(items(1));
    vi.stubEnv('PGPASSWORD', undefined);
    await expect(db.read({ url: changed(url, { password: '' }) })).rejects.toThrow('and the url has none');
  });

  it('names the variable for the password, if that is not set', async () => {
    const db = await postgresDatabase();
    await db.write(items(1));
    expect(await errorsWithPassword(await newUser(db, 'select', 'by_password'))).toContain(PASSWORD_ADVICE);
  });

  it("follows each of libpq's sslmodes", async () => {
    const db = await postgresDatabase();
    await copyCertificate(db);
    const using = (options: string, parts?: Partial<URL>) => isSecure(db, withOptions(db.url, options, parts));
    for (const mode of ['disable', 'allow']) expect(await using(`sslmode=${mode}`)).toBe(false);
    for (const options of ['', 'sslmode=require', 'sslrootcert=ca.crt']) expect(await using(options)).toBe(true);
    const strictest = 'sslmode=verify-full&sslrootcert=ca.crt';
    expect(await using(strictest, { hostname: 'localhost' })).toBe(true);
    await expect(using(strictest)).rejects.toThrow("does not match certificate's altnames");
    await expect(using('sslmode=verify-full')).rejects.toThrow('not from a trusted authority');
    await expect(using('sslrootcert=locked.key')).rejects.toThrow('not from a trusted authority');
    await expect(using('sslrootcert=none.crt')).rejects.toThrow('the file in sslrootcert cannot be read');
  });

  it('does without TLS only where it is merely preferred', async () => {
    const db = await postgresDatabase();
    const url = await newUser(db, 'select', 'without_tls');
    expect(await isSecure(db, withOptions(url, ''))).toBe(false);
    await expect(isSecure(db, withOptions(url, 'sslmode=require'))).rejects.toThrow('pg_hba.conf rejects');
    const asksForTls = (data: Buffer) => data.toString('hex') === '0000000804d2162f';
    const plain = await proxyTo(db.url, { intercept: (data, client) => asksForTls(data) && client.write('N') });
    expect(await isSecure(db, withOptions(plain.url, ''))).toBe(false);
    await expect(isSecure(db, withOptions(plain.url, 'sslmode=require'))).rejects.toThrow('does not support SSL');
  });

  it('shows a client certificate, whose key may be encrypted', async () => {
    const db = await postgresDatabase();
    await copyCertificate(db);
    const url = await newUser(db, 'select', 'by_certificate');
    const files = 'sslmode=allow&sslcert=ca.crt&sslkey=locked.key';
    expect(await isSecure(db, withOptions(url, `${files}&sslpassword=pw`))).toBe(true);
    await expect(isSecure(db, withOptions(url, files.replace('allow', 'require')))).rejects.toThrow('sslpassword');
    await expect(isSecure(db, withOptions(url, ''))).rejects.toThrow('requires a valid client certificate');
  });

  it('connects through a socket', async () => {
    const db = await postgresDatabase();
    const [[folder = '', port] = []] = await db.sql(
      `select current_setting('unix_socket_directories'), current_setting('port')`,
    );
    const options = { query: 'select inet_server_addr() as a', columns: columnsOf('a string?') };
    for (const rest of [`/postgres?host=${folder}&port=${port}`, `${encodeURIComponent(folder)}:${port}/postgres`]) {
      expect(await db.read({ ...options, url: `postgresql://postgres@${rest}` })).toEqual([{ a: null }]);
    }
  });

  it("writes to the URL's schema alone, and otherwise goes by the search path", async () => {
    const [db, other] = [await postgresDatabase(), await databaseWith('create table items (id int, name text)')];
    const path = `options=-c%20search_path=${schemaOf(other)}`;
    await db.write(items(1), { url: `${db.url}&${path}` });
    await db.write(items(2), { url: withOptions(db.url, path) });
    expect(await db.read({ url: `${db.url}&${path}` })).toEqual(items(1));
    expect(await other.read()).toEqual(items(2));
  });
});
