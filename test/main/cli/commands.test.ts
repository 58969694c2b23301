import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { appRoot } from '../../../main/app-paths.ts';
import { job, read, through } from '../../support/job-parts.ts';
import { readFiles, runNode, writeFiles } from '../../support/run-job.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { COPY, jobText, PROGRAM, project } from './command.ts';

const scratch = scratchFolder();
const ROWS = ['n', '1', '2', '3'];
const atLeast = (condition = 'row.n >= context.least') =>
  through(['n int'], { component: 'filter', condition }, { context: { least: { type: 'int', value: 2 } } });

/** Its aggregate needs sorted rows, and is told to trust that they are. */
const RISKY = through(
  ['n int'],
  { component: 'aggregate', groupBy: ['n'], method: 'sorted' },
  { parallel: { sorts: 'trust' } },
);

describe('help', () => {
  it.each(['', 'run', 'check', 'explain', 'compare', 'build', 'studio'])(
    'millrace %s --help has examples',
    async (command) => {
      const { exit, stdout } = await runNode([PROGRAM, ...(command ? [command] : []), '--help'], scratch);
      expect(exit).toBe(0);
      expect(stdout).toContain(`Examples:\n  millrace ${command}`);
    },
  );

  it("--version is the package's", async () => {
    const { version } = JSON.parse(readFileSync(path.join(appRoot, 'package.json'), 'utf8'));
    expect(await runNode([PROGRAM, '--version'], scratch)).toEqual({ exit: 0, stdout: `${version}\n`, stderr: '' });
  });
});

describe('run', () => {
  it("starts the job's paths at its folder and the flags' paths here, and ends with one line", async () => {
    const files = { 'jobs/pick.job.json': jobText(atLeast()), 'jobs/in.csv': ROWS, 'values.env': ['least=3'] };
    const { folder, millrace } = await project(scratch, files);
    const ended = await millrace(
      'run',
      'jobs/pick.job.json',
      '--context-file',
      'values.env',
      '--report',
      'logs/run.json',
    );
    expect(ended).toEqual({
      exit: 0,
      stdout: '',
      stderr: expect.stringMatching(/^pick: 3 rows read, 1 written, 0 rejected in [\d.]+ s\n$/),
    });
    const written = await readFiles(folder);
    expect(written['jobs/out.csv']).toBe('n\n3\n');
    expect(JSON.parse(written['logs/run.json'])).toMatchObject({
      job: 'pick',
      status: 'succeeded',
      exitCode: 0,
      rows: { read: 3, written: 1, rejected: 0 },
      links: { b: [1] },
      subjobs: [{ name: 'load', status: 'succeeded' }],
    });
  });

  it('takes new values and an edited job, though it caches what it builds', async () => {
    const { folder, millrace } = await project(scratch, { 'pick.job.json': jobText(atLeast()), 'in.csv': ROWS });
    const rows = async (...args: string[]) => {
      await millrace('run', 'pick.job.json', ...args);
      return (await readFiles(folder))['out.csv'];
    };
    expect(await rows()).toBe('n\n2\n3\n');
    expect(await rows('--set', 'least=-1', '--partitions', '2')).toBe('n\n1\n2\n3\n');
    await writeFiles(folder, { 'pick.job.json': jobText(atLeast('row.n < context.least')) });
    expect(await rows()).toBe('n\n1\n');
  });

  it('prints data on standard output only', async () => {
    const show = job({ load: read('in.csv', 'n int'), show: { component: 'log-rows' } }, { a: 'load > show' });
    const { millrace } = await project(scratch, { 'show.job.json': jobText(show), 'in.csv': ROWS });
    const { stdout, stderr } = await millrace('run', 'show.job.json');
    expect(stdout).toMatch(/^show\n┌[^]*┘\n3 rows\n$/);
    expect(stderr).not.toContain('│');
  });

  it('reports a failure', async () => {
    const { folder, millrace } = await project(scratch, { 'copy.job.json': jobText(COPY), 'in.csv': ['n', 'x'] });
    await millrace('run', 'copy.job.json', '--report', 'run.json');
    expect(JSON.parse((await readFiles(folder))['run.json'])).toMatchObject({
      status: 'failed',
      exitCode: 1,
      failure: { node: 'load', message: expect.stringContaining('"x"') },
    });
  });

  it('goes on after a warning, unless it is --strict', async () => {
    const { folder, millrace } = await project(scratch, { 'risky.job.json': jobText(RISKY), 'in.csv': ROWS });
    const warned = expect.stringMatching(/^risky\.job\.json:\d+:\d+: warning: .* \[unsorted-input\]$/m);
    expect(await millrace('run', 'risky.job.json', '--strict')).toMatchObject({ exit: 2, stderr: warned });
    expect((await readFiles(folder))['out.csv']).toBeUndefined();
    expect(await millrace('run', 'risky.job.json')).toMatchObject({ exit: 0, stderr: warned });
  });
});

describe('check', () => {
  const files = {
    'good.job.json': jobText(COPY),
    'risky.job.json': jobText(RISKY),
    'typo.job.json': jobText(atLeast('row.m > 1')),
  };

  it('reads no data, and fails on a warning only if it is --strict', async () => {
    const { millrace } = await project(scratch, files);
    const passed = { exit: 0, stdout: '', stderr: expect.stringContaining('good.job.json: no problems') };
    expect(await millrace('check', 'good.job.json', 'risky.job.json')).toEqual(passed);
    expect(await millrace('check', 'risky.job.json', '--strict')).toMatchObject({ exit: 2 });
  });

  it('takes a folder for the jobs in it, and refuses one that has none', async () => {
    const { millrace } = await project(scratch, { 'jobs/daily/good.job.json': jobText(COPY), 'data/in.csv': ['n'] });
    const stderr = `${path.join('jobs', 'daily', 'good.job.json')}: no problems\n`;
    expect(await millrace('check', 'jobs')).toEqual({ exit: 0, stdout: '', stderr });
    expect(await millrace('check', 'data')).toMatchObject({
      exit: 2,
      stderr: 'error: found no .job.json file in data.\n',
    });
  });

  it('with --json, prints the diagnostics of every file, a missing one too', async () => {
    const { millrace } = await project(scratch, files);
    const { exit, stdout, stderr } = await millrace(
      'check',
      'gone.job.json',
      'typo.job.json',
      'good.job.json',
      '--json',
    );
    expect([exit, stderr]).toEqual([2, '']);
    expect(JSON.parse(stdout).diagnostics).toMatchObject([
      { file: 'gone.job.json', code: 'invalid-job', severity: 'error' },
      { file: 'typo.job.json', code: 'invalid-expression', node: 'step', message: expect.stringContaining('`m`') },
    ]);
  });

  it('reads a job that was saved as UTF-16', async () => {
    const base64 = Buffer.from(`\uFEFF${jobText(COPY)}`, 'utf16le').toString('base64');
    const { millrace } = await project(scratch, { 'copy.job.json': { base64 } });
    expect(await millrace('check', 'copy.job.json')).toMatchObject({ exit: 0 });
  });
});

it('explain prints a plan that names the nodes, and reads no data', async () => {
  const { millrace } = await project(scratch, { 'copy.job.json': jobText(COPY) });
  expect(await millrace('explain', 'copy.job.json')).toMatchObject({
    exit: 0,
    stdout: expect.stringContaining('load'),
  });
});
