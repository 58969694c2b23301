// What the scripts that start a throwaway database server share: running it, waiting for it, and ending it.

import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const HOST = '127.0.0.1';
const START_WAIT_MS = 90_000;

export interface Server {
  /** For a superuser, with no database. */
  readonly url: string;
  /** Ends the server and deletes its data. */
  stop(): Promise<void>;
}

export interface Launch {
  readonly program: string;
  readonly args: readonly string[];
  readonly options?: SpawnOptions;
  readonly url: string;
  /** Rejects until the server is ready. */
  probe(): Promise<unknown>;
  /** Its data is about to be deleted, so this need not be a clean shutdown. SIGKILL if left out. */
  readonly stopSignal?: NodeJS.Signals;
}

/** `prepare` fills a temporary folder, and says how to run the server. Its `log` file is shown if that fails. */
export async function startServer(
  name: string,
  prepare: (place: { folder: string; log: string }) => Promise<Launch>,
): Promise<Server> {
  const folder = mkdtempSync(join(tmpdir(), `millrace-${name.toLowerCase()}-`));
  const log = join(folder, 'error.log');
  let running: { child: ChildProcess; signal: NodeJS.Signals } | undefined;

  async function stop(): Promise<void> {
    if (running !== undefined && isRunning(running.child)) {
      running.child.kill(running.signal);
      await once(running.child, 'exit');
    }
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    const launch = await prepare({ folder, log });
    const child = spawn(launch.program, launch.args, { stdio: 'ignore', ...launch.options });
    await once(child, 'spawn');
    running = { child, signal: launch.stopSignal ?? 'SIGKILL' };
    await untilItAnswers(child, launch);
    return { url: launch.url, stop };
  } catch (error) {
    const logged = existsSync(log) ? readFileSync(log, 'utf8') : '';
    await stop();
    throw new Error(`${name} did not start: ${String(error)}\n${logged}`, { cause: error });
  }
}

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, HOST);
  await once(listener, 'listening');
  const address = listener.address();
  await once(listener.close(), 'close');
  if (address === null || typeof address === 'string') throw new Error('no port is free');
  return address.port;
}

function isRunning(child: ChildProcess): boolean {
  return child.exitCode === null && child.signalCode === null;
}

async function untilItAnswers(child: ChildProcess, launch: Launch): Promise<void> {
  const deadline = Date.now() + START_WAIT_MS;
  for (;;) {
    try {
      await launch.probe();
      return;
    } catch (error) {
      if (!isRunning(child) || Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}
