import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { job, read } from '../../support/job-parts.ts';
import { readFiles, runNode } from '../../support/run-job.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { jobText, PROGRAM, project } from './command.ts';

const scratch = scratchFolder();
/** On Windows, every signal ends a process at once. */
const HAS_SIGNALS = process.platform !== 'win32';

/** Each file holds one row, and each row takes a while. */
function slowProject(files: number, rowMs = 100) {
  const condition = `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${rowMs}) !== "ok"`;
  const slow = job(
    { load: read('in/*.csv', 'n int'), wait: { component: 'filter', condition } },
    { a: 'load > wait', b: 'wait > out/rows.csv' },
    { parallel: { partitions: 1 } },
  );
  const inputs = Array.from({ length: files }, (_file, at) => [`in/${at}.csv`, ['n', '1']]);
  return project(scratch, {
    'slow.job.json': jobText(slow),
    'out/rows.csv': ['earlier'],
    ...Object.fromEntries(inputs),
  });
}

/** Sends the signals once the writer has staged its file, and waits for the job's own process too. */
async function interrupt(args: string[], folder: string, ...signals: NodeJS.Signals[]) {
  const child = spawn(process.execPath, args, { cwd: folder });
  onTestFinished(() => void child.kill('SIGKILL'));
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  child.stdout.resume();
  const closed = once(child, 'close');
  await expect.poll(() => readdir(path.join(folder, 'out')), { timeout: 40_000 }).toHaveLength(2);
  for (const signal of signals) child.kill(signal);
  const [exit] = await closed;
  return { exit, stderr, files: await readFiles(path.join(folder, 'out')) };
}

it.each(['SIGINT', 'SIGTERM', 'SIGKILL'] as const)(
  '%s to millrace run cancels the job, and leaves the earlier output',
  async (signal) => {
    const { folder } = await slowProject(500);
    const { exit, stderr, files } = await interrupt([PROGRAM, 'run', 'slow.job.json'], folder, signal);
    expect(files['rows.csv']).toBe('earlier\n');
    if (!HAS_SIGNALS) return;
    expect(Object.keys(files)).toEqual(['rows.csv']);
    expect(stderr).toMatch(/^slow was cancelled: /);
    expect(exit).toBe(signal === 'SIGKILL' ? null : 130);
  },
);

it.runIf(HAS_SIGNALS)('a second signal ends a job that cannot hear the first', async () => {
  const { folder } = await slowProject(1, 3_600_000);
  const { exit, files } = await interrupt([PROGRAM, 'run', 'slow.job.json'], folder, 'SIGINT', 'SIGTERM');
  expect([exit, files['rows.csv']]).toEqual([130, 'earlier\n']);
});

it("killing the job's own process leaves the earlier output, and no file that a glob would find", async () => {
  const { folder, millrace } = await slowProject(500);
  await millrace('build', 'slow.job.json', '--out', 'built');
  const { files } = await interrupt(['built/slow.mjs'], folder, 'SIGKILL');
  expect(Object.entries(files).filter(([name]) => !name.startsWith('.'))).toEqual([['rows.csv', 'earlier\n']]);
});

/** Linux has `script`, which gives a real terminal. Elsewhere the streams are told that they are one. */
async function onTerminal(folder: string): Promise<string> {
  if (process.platform !== 'linux') {
    const env = { NODE_OPTIONS: '--import=data:text/javascript,process.stderr.isTTY=true' };
    return (await runNode([PROGRAM, 'run', 'slow.job.json'], folder, env)).stderr;
  }
  const env = { ...process.env, SHELL: '/bin/sh', NODE: process.execPath, PROGRAM };
  const command = ['--quiet', '--return', '--command', '"$NODE" "$PROGRAM" run slow.job.json', '/dev/null'];
  return (await promisify(execFile)('script', command, { cwd: folder, env })).stdout;
}

it('a terminal gets a progress line, which the last line replaces; a pipe gets only the last', async () => {
  const { folder, millrace } = await slowProject(8);
  const lastLine = /^slow: 8 rows read, 8 written, 0 rejected in [\d.]+ s\r?\n$/;
  const draws = (await onTerminal(folder)).split('\r\x1b[K');
  expect(draws.at(-2)).toMatch(/^slow: \d rows? read, .* rows\/s$/);
  expect(draws.at(-1)).toMatch(lastLine);
  expect((await millrace('run', 'slow.job.json')).stderr).toMatch(lastLine);
});
