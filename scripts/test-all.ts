// Runs the tests with a real MySQL server, and lets none be skipped. Further arguments go to Vitest.

import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

import { startMysqlServer } from './mysql-server.ts';

function runVitest(mysqlUrl: string, interrupted: AbortSignal): Promise<number> {
  const vitest = join(dirname(createRequire(import.meta.url).resolve('vitest/package.json')), 'vitest.mjs');
  const child = spawn(process.execPath, [vitest, 'run', ...process.argv.slice(2)], {
    stdio: 'inherit',
    env: { ...process.env, TEST_MYSQL_URL: mysqlUrl, TEST_SKIP_NOTHING: '1' },
    signal: interrupted,
  });
  return new Promise((resolve, reject) => {
    child.on('exit', (code) => resolve(code ?? 1)).on('error', reject);
  });
}

// Left to their default, these signals would end this process before it had stopped the server.
const interruption = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interruption.abort());

try {
  const server = await startMysqlServer();
  try {
    process.exitCode = await runVitest(server.url, interruption.signal);
  } finally {
    await server.stop();
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
