// Drives the built studio in the system's Chromium.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { chromium, type Browser } from 'playwright-core';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome'];
const CLI = path.join(import.meta.dirname, '../../dist/cli/millrace.js');

function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const onPath = PROGRAMS.flatMap((program) => folders.map((folder) => path.join(folder, program)));
  return [process.env.CHROMIUM_PATH ?? '', ...onPath].find((file) => existsSync(file));
}

/** With TEST_SKIP_NOTHING set, browser tests run anyway, and fail for want of Chromium. */
export const skipsBrowserTests = findChromium() === undefined && !process.env.TEST_SKIP_NOTHING;

export function launchChromium(): Promise<Browser> {
  const executablePath = findChromium();
  if (executablePath === undefined) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM_PATH.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** The environment in which Millrace keeps all its own files under `home`, on any system. */
export function userFoldersIn(home: string): Record<string, string> {
  const names = ['HOME', 'USERPROFILE', 'XDG_DATA_HOME', 'XDG_CACHE_HOME', 'APPDATA', 'LOCALAPPDATA'];
  return Object.fromEntries(names.map((name) => [name, home]));
}

export interface ServedStudio {
  readonly url: string;
  stop(): Promise<void>;
}

/** Starts `millrace studio` as a user would. Without a target it opens the samples. */
export async function serveStudio(home: string, target?: string): Promise<ServedStudio> {
  const args = [CLI, 'studio', ...(target === undefined ? [] : [target]), '--browser', '--no-open', '--port', '0'];
  const server = spawn(process.execPath, args, { env: { ...process.env, ...userFoldersIn(home) } });
  let errors = '';
  server.stderr.on('data', (text: Buffer) => (errors += text.toString()));
  const closed = once(server, 'close');
  const stop = async () => {
    server.kill();
    await closed;
  };
  for await (const url of createInterface(server.stdout)) return { url, stop };
  await closed;
  throw new Error(`The studio did not start. Has \`npm run build\` run?\n${errors}`);
}
