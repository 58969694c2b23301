// The studio's speed, in Chromium against the built command line: `npm run bench:studio`.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import { launchChromium } from '../../test/support/browser.ts';
import { newUserEnvironment } from '../../test/support/user-environment.ts';
import { machine, median } from '../figures.ts';
import { CLI } from '../places.ts';
import { hugeFile, largeCanvas, shown, wideMap, type Figures } from './measures.ts';
import { writeProject } from './project.ts';

const ROUNDS = Number(process.argv[2] ?? 5);
const MONACO_LOADED = `performance.getEntriesByType('resource').some(({ name }) => name.includes('monaco'))`;

const scratch = mkdtempSync(path.join(tmpdir(), 'millrace-bench-'));
const project = path.join(scratch, 'project');

/** A new user each time, with nothing cached. The browser starts beside the server, as the desktop's window does. */
async function round(): Promise<Figures> {
  const started = performance.now();
  const server = spawn(process.execPath, [CLI, 'studio', project, '--browser', '--no-open', '--port', '0'], {
    env: { ...process.env, ...newUserEnvironment(scratch) },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const address = once(server.stdout.setEncoding('utf8'), 'data').then(([text]) => String(text).trim());
  const closed = once(server, 'close');
  let browser: Browser | undefined;
  try {
    browser = await launchChromium();
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(await address, { waitUntil: 'commit' });
    await shown(page, '.node-card');
    const drawn = performance.now() - started;
    await shown(page, '.subjob-area');
    const checked = performance.now() - started;
    if (await page.evaluate(MONACO_LOADED)) throw new Error('Monaco has loaded before it was needed.');
    await page.request.post(`${await address}api/trust`, { data: { folder: project } });
    return {
      'from launch until a job can be edited, ms': drawn,
      'from launch until it is checked too, ms': checked,
      ...(await hugeFile(page)),
      ...(await largeCanvas(page)),
      ...(await wideMap(page)),
    };
  } finally {
    await browser?.close();
    server.kill();
    await closed;
  }
}

try {
  mkdirSync(project);
  writeProject(project);
  const rounds: Figures[] = [];
  while (rounds.length < ROUNDS) rounds.push(await round());
  console.log(`${machine()}, ${ROUNDS} rounds`);
  for (const name of Object.keys(rounds[0] ?? {})) {
    const values = rounds.map((figures) => figures[name] ?? NaN);
    const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map((value) =>
      value.toFixed(0),
    );
    console.log(`${name.padEnd(56)} median ${middle?.padStart(5) ?? ''}, from ${least ?? ''} to ${most ?? ''}`);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
