// Starts a throwaway MySQL server for tests: on loopback, on a free port, with its data in a temporary folder.

import { execFile, spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { createConnection } from 'mysql2/promise';

export interface MysqlServer {
  /** For root, with no password and no database. */
  readonly url: string;
  /** Ends the server and deletes its data. */
  stop(): Promise<void>;
}

const HOST = '127.0.0.1';
const PACKAGE = 'mysql-server=8.4';
const INSTALL_FOLDER = fileURLToPath(new URL('../.cache/mysql', import.meta.url));
const START_WAIT_MS = 90_000;

export async function startMysqlServer(): Promise<MysqlServer> {
  const mysqld = findOrInstallMysqld();
  const folder = mkdtempSync(join(tmpdir(), 'millrace-mysql-'));
  const log = join(folder, 'error.log');
  const flags = ['--no-defaults', `--datadir=${join(folder, 'data')}`, `--log-error=${log}`];
  if (process.getuid?.() === 0) flags.push('--user=root');

  let server: ChildProcess | undefined;
  async function stop(): Promise<void> {
    if (server !== undefined && isRunning(server)) {
      // Its data is about to be deleted, so there is nothing to shut down cleanly for.
      server.kill('SIGKILL');
      await once(server, 'exit');
    }
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    await promisify(execFile)(mysqld, [...flags, '--initialize-insecure']);
    const port = await freePort();
    const network = [`--bind-address=${HOST}`, `--port=${port}`, `--socket=${join(folder, 'socket')}`, '--mysqlx=OFF'];
    server = spawn(mysqld, [...flags, ...network], { stdio: 'ignore' });
    const url = `mysql://root@${HOST}:${port}`;
    await untilItAnswers(server, url);
    return { url, stop };
  } catch (error) {
    const logged = existsSync(log) ? readFileSync(log, 'utf8') : '';
    await stop();
    throw new Error(`${mysqld} did not start: ${String(error)}\n${logged}`, { cause: error });
  }
}

function findProgram(name: string, ...otherFolders: string[]): string | undefined {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  const folders = [...(process.env.PATH ?? '').split(delimiter).filter(Boolean), ...otherFolders];
  return folders.map((folder) => join(folder, file)).find((path) => existsSync(path));
}

function findOrInstallMysqld(): string {
  const find = () => findProgram('mysqld', join(INSTALL_FOLDER, 'bin'));
  const micromamba = findProgram('micromamba');
  if (find() === undefined && micromamba !== undefined) {
    console.error(`Installing ${PACKAGE} from conda-forge into ${INSTALL_FOLDER}`);
    const options = ['--yes', '--quiet', '--prefix', INSTALL_FOLDER, '--override-channels', '--channel', 'conda-forge'];
    spawnSync(micromamba, ['create', ...options, PACKAGE], { stdio: 'inherit' });
  }
  const mysqld = find();
  if (mysqld !== undefined) return mysqld;
  throw new Error('These tests need MySQL 8. Put its mysqld on PATH, or install micromamba so that it can be fetched.');
}

async function freePort(): Promise<number> {
  const listener = createServer().listen(0, HOST);
  await once(listener, 'listening');
  const address = listener.address();
  await once(listener.close(), 'close');
  if (address === null || typeof address === 'string') throw new Error('no port is free');
  return address.port;
}

function isRunning(server: ChildProcess): boolean {
  return server.exitCode === null && server.signalCode === null;
}

async function untilItAnswers(server: ChildProcess, url: string): Promise<void> {
  const deadline = Date.now() + START_WAIT_MS;
  for (;;) {
    try {
      await (await createConnection(url)).end();
      return;
    } catch (error) {
      if (!isRunning(server) || Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}
