import { spawnSync } from 'node:child_process';
import { cp, mkdtemp, readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { job, output, read, through } from '../../support/job-parts.ts';
import { readFiles, runNode, writeFiles } from '../../support/run-job.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { typeErrors } from '../../support/type-errors.ts';
import { jobText, project } from './command.ts';

const scratch = scratchFolder();

describe('a built job', () => {
  const gross = through(
    ['net decimal(8,2)'],
    { component: 'map', outputs: [output('out', ['gross decimal(8,2) = a.net * (1 + context.vat)'])] },
    {
      context: { vat: { type: 'decimal(3,2)', value: 0.19, description: 'The tax rate' } },
      environments: { free: { vat: 0 } },
    },
  );
  const files = { 'gross.job.json': jobText(gross) };
  let built = '';

  async function buildIn(parent: string): Promise<string> {
    const { folder, millrace } = await project(parent, files);
    expect(await millrace('build', 'gross.job.json', '--out', 'built')).toMatchObject({ exit: 0, stdout: '' });
    return path.join(folder, 'built');
  }

  /** The script alone, where no package can be found. */
  async function alone() {
    const folder = await mkdtemp(path.join(scratch, 'empty-'));
    await cp(path.join(built, 'gross.mjs'), path.join(folder, 'gross.mjs'));
    return { folder, run: (...args: string[]) => runNode(['gross.mjs', ...args], folder, { NODE_PATH: undefined }) };
  }

  beforeAll(async () => {
    built = await buildIn(scratch);
  });

  it('runs in an empty folder with only Node', async () => {
    const { folder, run } = await alone();
    await writeFiles(folder, { 'in.csv': ['net', '10.05'] });
    expect(await run('--partitions', '2')).toMatchObject({ exit: 0 });
    expect((await readFiles(folder))['out.csv']).toBe('gross\n11.96\n');
  });

  it('starts its paths at --base, and takes --env', async () => {
    const { folder, run } = await alone();
    await writeFiles(folder, { 'data/in.csv': ['net', '10.05'] });
    await run('--base', 'data', '--env', 'free');
    expect((await readFiles(folder))['data/out.csv']).toBe('gross\n10.05\n');
  });

  it('lists its flags, variables and environments in --help, and refuses other flags', async () => {
    const { run } = await alone();
    const help = /--set[^]*--base[^]*vat +decimal\(3,2\), by default 0\.19\. The tax rate[^]*Environments: free/;
    expect(await run('--help')).toMatchObject({ exit: 0, stdout: expect.stringMatching(help) });
    expect(await run('--sett')).toMatchObject({ exit: 2, stderr: "error: Unknown option '--sett'. See --help.\n" });
  });

  it('has TypeScript that passes tsc --strict where it stands', () => {
    expect(typeErrors([path.join(built, 'gross.ts')])).toEqual([]);
  });

  it('needs no package.json', async () => {
    expect(await readdir(built)).not.toContain('package.json');
  });

  it('is the same wherever it is built', async () => {
    expect(await readFiles(await buildIn(scratch))).toEqual(await readFiles(built));
  });
});

it('a job that uses SQLite runs as it is, lists its native module, and keeps what package.json had', async () => {
  const fill = { component: 'write-db', url: 'sqlite:shop.db', table: 'items' };
  const { folder, millrace } = await project(scratch, {
    'fill.job.json': jobText(job({ load: read('in.csv', 'n int'), fill }, { a: 'load > fill' })),
    'built/package.json': '{ "name": "mine", "dependencies": { "zod": "4" } }',
    'in.csv': 'n\n1\n2\n',
  });
  expect(await millrace('build', 'fill.job.json', '--out', 'built')).toMatchObject({ exit: 0 });
  const ran = spawnSync(process.execPath, ['built/fill.mjs'], { cwd: folder, encoding: 'utf8', env: {} });
  expect(ran.stderr).toContain('2 written');
  expect(JSON.parse(await readFile(path.join(folder, 'built/package.json'), 'utf8'))).toEqual({
    name: 'mine',
    dependencies: { zod: '4', '@photostructure/sqlite': expect.stringMatching(/^\^1\./) },
  });
});
