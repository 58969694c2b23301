// Real processes, real signals and a real limit on files. Each job reads a pipe, so a test decides how far it gets.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readlinkSync, statSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { launchJob } from '../../../main/jobs/launch.ts';
import { jobText, PROGRAM } from '../../main/cli/command.ts';
import { job, read, write } from '../../support/job-parts.ts';
import { compileJob, readFiles, writeFiles } from '../../support/run-job.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';

const scratch = scratchFolder();
const SCRIPT = path.join(scratch, 'copy.mjs');
const EARLIER = { 'out.csv': 'earlier\n' };

const variable = (value: string) => ({ type: 'string', value });
const COPY = job(
  { load: read('${from}', 'n int', 's string'), save: write('${to}'), print: write('-') },
  { a: 'load > save', b: 'load > print' },
  { context: { from: variable('-'), to: variable('out.csv') } },
);

/** About 3 MB: more than a writer or a spool keeps in memory. */
const table = (letter: string) => `n,s\n${`1,${letter.repeat(1000)}\n`.repeat(3000)}`;

beforeAll(async () => {
  await writeFiles(scratch, { 'copy.mjs': (await compileJob(COPY)).script ?? '', 'copy.job.json': jobText(COPY) });
});

async function newFolder(): Promise<string> {
  const folder = mkdtempSync(path.join(scratch, 'run-'));
  await writeFiles(folder, EARLIER);
  return folder;
}

/** The folder is its temporary one too, so whatever it leaves anywhere is seen. */
function start(folder: string, command = 'exec "$NODE" "$SCRIPT"') {
  const env = { ...process.env, TMPDIR: folder, NODE: process.execPath, SCRIPT, PROGRAM };
  const child = spawn('bash', ['-c', command], { cwd: folder, env });
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (output.stdout += text));
  child.stderr.on('data', (text) => (output.stderr += text));
  child.stdin.on('error', () => undefined);
  const ended = once(child, 'close').then(([exit]) => ({ exit, ...output }));
  return { child, ended, finish: (input: string | Buffer) => (child.stdin.end(input), ended) };
}

async function untilStaged(folder: string, files: number): Promise<void> {
  const isWritten = (name: string) => name.endsWith('-staging') && statSync(path.join(folder, name)).size > 2_300_000;
  await expect.poll(() => readdirSync(folder).filter(isWritten), { timeout: 40_000 }).toHaveLength(files);
}

describe.skipIf(process.platform === 'win32')('a subjob changes no file and prints nothing', () => {
  it('after a bad row, which it meets before its input has ended', async () => {
    const folder = await newFolder();
    const { child, ended } = start(folder, 'exec "$NODE" "$SCRIPT" --set to=new/out.csv');
    child.stdin.write(`${table('a')}2,b,c\n`);
    expect(await ended).toMatchObject({
      exit: 1,
      stdout: '',
      stderr: expect.stringContaining('standard input, line 3002'),
    });
    expect(readdirSync(folder)).toEqual(['out.csv']);
  });

  it('after Ctrl-C, which also ends its input', async () => {
    const folder = await newFolder();
    const { child, ended } = start(folder);
    await new Promise((written) => child.stdin.write(table('a'), written));
    await untilStaged(folder, 1);
    child.kill('SIGINT');
    child.stdin.end();
    expect(await ended).toMatchObject({ exit: 130, stdout: '' });
    expect(await readFiles(folder)).toEqual(EARLIER);
  });

  it('after kill -9, and the next run removes what is left', async () => {
    const folder = await newFolder();
    const { child, ended } = start(folder);
    child.stdin.write(table('a'));
    await untilStaged(folder, 1);
    const descriptors = `/proc/${child.pid}/fd`;
    if (existsSync(descriptors)) {
      const open = readdirSync(descriptors).map((name) => readlinkSync(path.join(descriptors, name)));
      expect(open).toContainEqual(expect.stringMatching(/millrace-spool.*\(deleted\)$/));
    }
    child.kill('SIGKILL');
    expect((await ended).stdout).toBe('');
    expect(readdirSync(folder).sort()).toEqual([expect.stringMatching(/^\..*-staging$/), 'out.csv']);
    expect(await readFiles(folder)).toMatchObject(EARLIER);
    await start(folder).finish('n,s\n1,a\n');
    expect(await readFiles(folder)).toEqual({ 'out.csv': 'n,s\n1,a\n' });
  });

  it.each([
    ['its file', 'out.csv', 'save: out.csv cannot be written: it is larger than'],
    ['what it holds back', '-', 'TMPDIR names another folder'],
  ])('when the disk takes no more of %s', async (_, to, message) => {
    const folder = await newFolder();
    const { finish } = start(folder, `ulimit -f 100; exec "$NODE" "$SCRIPT" --set to=${to}`);
    expect(await finish(table('a'))).toMatchObject({ exit: 1, stdout: '', stderr: expect.stringContaining(message) });
    expect(await readFiles(folder)).toEqual(EARLIER);
  });
});

describe.skipIf(process.platform === 'win32')('on POSIX', () => {
  it('two runs that write one file at once each leave all their own rows, and no others', async () => {
    const folder = await newFolder();
    const runs = ['a', 'b'].map((letter) => ({ ...start(folder), rows: table(letter) }));
    for (const { child, rows } of runs) child.stdin.write(rows);
    await untilStaged(folder, 2);
    for (const { finish, rows } of runs) {
      expect((await finish('')).exit).toBe(0);
      expect((await readFiles(folder))['out.csv'] === rows).toBe(true);
    }
    expect(readdirSync(folder)).toEqual(['out.csv']);
  });

  it('two writers print one after the other, from gzip on standard input', async () => {
    const { finish } = start(await newFolder(), 'exec "$NODE" "$SCRIPT" --set to=-');
    const { exit, stdout } = await finish(gzipSync(table('a')));
    expect([exit, stdout === table('a').repeat(2)]).toEqual([0, true]);
  });

  it('a reader of its output that leaves early is no failure', async () => {
    const { finish } = start(await newFolder(), 'set -o pipefail; "$NODE" "$SCRIPT" | head -1');
    const stderr = expect.stringMatching(/^case: 3,000 rows read[^\n]*\n$/);
    expect(await finish(table('a'))).toEqual({ exit: 0, stdout: 'n,s\n', stderr });
  });

  it('output that is cut short by its file is a failure', async () => {
    const { finish } = start(await newFolder(), 'ulimit -f 1; exec "$NODE" "$SCRIPT" --set to=- > printed');
    const stderr = expect.stringContaining('standard output cannot be written');
    expect(await finish(`n,s\n1,${'a'.repeat(600)}\n`)).toMatchObject({ exit: 1, stderr });
  });

  it('millrace run passes on the pipe that a flag names', async () => {
    const command = `"$NODE" "$PROGRAM" run ../copy.job.json --set from=/dev/fd/3 3< <(printf 'n,s\\n1,a\\n')`;
    expect(await start(await newFolder(), command).finish('')).toMatchObject({ exit: 0, stdout: 'n,s\n1,a\n' });
  });
});

it('a trace prints no rows, and a run in the studio says why it has no input', async () => {
  const base = await newFolder();
  await writeFiles(base, { 'in.csv': 'n,s\n1,a\n' });
  async function launched(...args: string[]) {
    const output = { stdout: '', stderr: '' };
    const exit = await launchJob({ script: SCRIPT, base, args, onOutput: (to, text) => (output[to] += text) }).exited;
    return { exit, ...output };
  }
  expect(await launched('--trace={}', '--set=from=in.csv')).toMatchObject({ exit: 0, stdout: '' });
  expect((await launched('--observe={"rejects":[]}')).stderr).toContain('standard input can be read only by');
});
