// Starts a throwaway PostgreSQL server for tests: on loopback, on a free port, with its data in a temporary folder.

import { execFile } from 'node:child_process';
import { appendFileSync, chownSync, existsSync, openSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from 'pg';

import { findOrInstall, findProgram } from './find-program.ts';
import { freePort, HOST, startServer, type Server } from './server-process.ts';

const run = promisify(execFile);
const DEBIAN_FOLDER = '/usr/lib/postgresql';
/** The server refuses to run as root. */
const NOBODY = { uid: 65_534, gid: 65_534 };

/** A test chooses how its user logs in by making it a member of one of these roles. */
const ACCESS = `
host      all +by_password    ${HOST}/32 scram-sha-256
hostssl   all +by_certificate ${HOST}/32 trust clientcert=verify-ca
hostnossl all +by_certificate ${HOST}/32 reject
hostssl   all +without_tls    ${HOST}/32 reject
host      all all             ${HOST}/32 trust
local     all all                        trust
`;

export async function startPostgresServer(): Promise<Server> {
  const bin = findPrograms();
  return startServer('PostgreSQL', async ({ folder, log }) => {
    const owner = process.getuid?.() === 0 ? NOBODY : undefined;
    if (owner !== undefined) chownSync(folder, owner.uid, owner.gid);
    const options = { ...owner, cwd: folder };
    const data = join(folder, 'data');
    const setup = ['--username=postgres', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync'];
    await run(join(bin, 'initdb'), [`--pgdata=${data}`, ...setup], options);
    await run(findProgram('openssl', [bin]) ?? 'openssl', certificateRequest(), { ...options, cwd: data });

    const port = await freePort();
    writeFileSync(join(data, 'pg_hba.conf'), ACCESS);
    appendFileSync(join(data, 'postgresql.conf'), settings(port, folder));
    return {
      program: join(bin, 'postgres'),
      args: ['-D', data],
      options: { ...options, stdio: ['ignore', 'ignore', openSync(log, 'a')] },
      url: `postgres://postgres@${HOST}:${port}`,
      probe: () => probe(port),
      // Unlike SIGKILL, this also ends its children and frees their shared memory.
      stopSignal: 'SIGQUIT',
    };
  });
}

function findPrograms(): string {
  const versions = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER).sort((a, b) => Number(b) - Number(a)) : [];
  const debian = versions.map((version) => join(DEBIAN_FOLDER, version, 'bin'));
  const initdb = findOrInstall({ spec: 'postgresql=17', cache: 'postgres' }, (installed) =>
    findProgram('initdb', [...debian, installed]),
  );
  if (initdb !== undefined) return dirname(realpathSync(initdb));
  throw new Error('These tests need PostgreSQL. Put its initdb on PATH, or install micromamba to have it fetched.');
}

/** The certificate is its own authority, and names `localhost` but not its address. */
function certificateRequest(): string[] {
  const key = ['-newkey', 'rsa:2048', '-nodes', '-keyout', 'server.key'];
  return ['req', '-x509', ...key, '-out', 'server.crt', '-days', '2', '-subj', '/CN=localhost'];
}

function settings(port: number, folder: string): string {
  return `
    listen_addresses = '${HOST}'
    port = ${port}
    unix_socket_directories = '${folder}'
    ssl = on
    ssl_ca_file = 'server.crt'
    fsync = off
    full_page_writes = off
    log_min_messages = fatal
  `;
}

async function probe(port: number): Promise<void> {
  const client = new Client({ host: HOST, port, user: 'postgres', database: 'postgres', ssl: false });
  await client.connect();
  await client.end();
}
