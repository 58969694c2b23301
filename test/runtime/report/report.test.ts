import { once } from 'node:events';
import { spawn } from 'node:child_process';
import { beforeAll, describe, expect, it } from 'vitest';
import { assignments, die, loop, range, triggers, warn } from '../../support/control-parts.ts';
import { job, read } from '../../support/job-parts.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { inFolder } from '../control/project-folder.ts';

const scratch = scratchFolder();
const calls = (name: string, values = {}) => ({
  component: 'run-job',
  job: `${name}.job.json`,
  values: assignments(values),
});
const TEXT = { type: 'string', value: '' };

describe('a job that calls others', () => {
  let project;
  beforeAll(async () => {
    const table = job({ load: read('in.csv', 'n int') }, { rows: 'load > out.csv' });
    const batch = job(
      { together: { component: 'transaction' }, table: calls('table'), stop: die('`<b>${context.key}</b>`') },
      {},
      {
        context: { n: { type: 'int' }, url: TEXT, key: { ...TEXT, secret: true } },
        triggers: triggers('together body table', 'table if stop: context.n === context.url.length'),
      },
    );
    const all = job(
      {
        first: calls('batch', { n: '-1', url: "'mysql://me:p@ss@db/<i>'", key: "'sesame'" }),
        numbers: range('1', '23'),
        each: loop({ n: 'row.n' }),
        later: calls('batch', { key: "'sesame'" }),
      },
      { ns: 'numbers > each' },
      {
        description: '<script>alert(1)</script>',
        context: { n: { type: 'int' }, url: TEXT },
        triggers: triggers('each body later'),
      },
    );
    const files = { 'table.job.json': JSON.stringify(table), 'batch.job.json': JSON.stringify(batch) };
    project = await inFolder(scratch, all, { ...files, 'in.csv': ['n', '1', '2'] });
  });

  it('has figures for each call in JSON, and sums the passes of a long loop', async () => {
    expect((await project.run('--report=run.json')).exit).toBe(0);
    const { jobs, rows, peakMemoryBytes } = JSON.parse((await project.files())['run.json']);
    const two = { read: 2, written: 2, rejected: 0 };
    expect(jobs.slice(0, 3)).toMatchObject([
      { name: 'first', job: 'batch', values: 'n = -1, url = mysql://me:***@db/<i>, key = ***', rows: two, runs: 1 },
      { name: 'first.table', job: 'table', passes: [], rows: two, status: 'succeeded' },
      { name: 'later', passes: ['pass 1'], rows: two },
    ]);
    expect(jobs).toHaveLength(2 + 2 * 21);
    expect(jobs.at(-1)).toMatchObject({ name: 'later.table', passes: ['passes 21 to 23'], runs: 3, rows: { read: 6 } });
    expect(jobs[2].startMs).toBeGreaterThan(jobs[0].startMs);
    expect(rows.read).toBe(48);
    expect(peakMemoryBytes).toBeGreaterThan(10_000_000);
  });

  it('has a section for each call in a page, also after a failure, with text as text and no secret', async () => {
    expect((await project.run('--report=run.HTM', '--set=url=ab')).exit).toBe(1);
    const page = (await project.files())['run.HTM'];
    expect(Array.from(page.matchAll(/<section.*?<h2>(.*)\n<em class="(\w+)"/g), (found) => found.slice(1))).toEqual([
      ['first', 'succeeded'],
      ['later, pass 1', 'succeeded'],
      ['later, pass 2', 'failed'],
    ]);
    expect(page).toContain('<p class="failure">stop: &#60;b&#62;***&#60;/b&#62;');
    expect(page).toContain('&#60;script&#62;');
    expect(page).not.toMatch(/<script|<i>|sesame|p@ss|NaN|Infinity|undefined/);
  });
});

it.skipIf(process.platform === 'win32')(
  'a page is written after a cancel, and tells of warnings at its top',
  async () => {
    const endless = job(
      {
        hello: warn("'started'"),
        n: range('1', '9000000000000000'),
        none: { component: 'filter', condition: 'false' },
      },
      { ns: 'n > none', kept: 'none > out.csv' },
    );
    const { folder, files } = await inFolder(scratch, endless);
    const running = spawn(process.execPath, [`${folder}.mjs`, '--report=run.html'], { cwd: folder });
    running.stderr.once('data', () => running.kill('SIGTERM'));
    expect(await once(running, 'close')).toEqual([130, null]);
    const page = (await files())['run.html'];
    expect(page).toContain('<h1>case <em class="cancelled">');
    expect(page).toMatch(/<a href="#notes"><em>1 warning<[^]*id="notes"[^]*started/);
  },
);
