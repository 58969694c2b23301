// The system's Chromium, for the tests and the screenshots.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium, type Browser } from 'playwright-core';

/** The headless shell draws no browser around a page, which halves its cost. A whole run gets the real browser. */
const CHEAPER = process.env.TEST_SHORT ? ['chromium-headless-shell'] : [];
const PROGRAMS = [...CHEAPER, 'chromium', 'chromium-browser', 'google-chrome'];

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
