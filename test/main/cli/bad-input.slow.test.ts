import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, it } from 'vitest';
import { job, read, write } from '../../support/job-parts.ts';
import { readFiles, STACK_TRACE, type Files } from '../../support/run-job.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { COPY, jobText, project } from './command.ts';

const scratch = scratchFolder();
const load = read('in.csv', 'n int');
const RUN = ['run', 'x.job.json'];
const withJob = (content: object) => ({ 'x.job.json': jobText(content) });

async function expectRefusal(args: string[], files: Files, exit: number, says: RegExp): Promise<string> {
  const usual = { ...withJob(COPY), 'in.csv': ['n', '1'], 'out.csv': ['earlier'] };
  const { folder, millrace } = await project(scratch, { ...usual, ...files });
  const before = await readFiles(folder);
  const ended = await millrace(...args);
  expect(ended).toEqual({ exit, stdout: '', stderr: expect.stringMatching(says) });
  expect(ended.stderr).not.toMatch(STACK_TRACE);
  expect(await readFiles(folder)).toEqual(before);
  return ended.stderr;
}

const cycle = job({ load, all: { component: 'union' } }, { a: 'load > all', b: 'all > all', c: 'all > out.csv' });
const unlinked = job({ load, save: write('out.csv') }, { a: 'load > other.csv' });
const BROKEN = { 'x.job.json': '{\n  "millrace": 1\n  "nodes": {}\n}' };
const lateFault = { 'in.csv': ['n', ...Array.from({ length: 200_000 }, () => '1'), 'seven'] };

it.each<[string, string[], Files, number, RegExp]>([
  ['a broken job file', RUN, BROKEN, 2, /^x\.job\.json:3:3: error: .*a comma is expected/],
  ['a broken job file to explain', ['explain', 'x.job.json'], BROKEN, 2, /^x\.job\.json:3:3: error/],
  ['a broken job file to build', ['build', 'x.job.json', '--out', 'built'], BROKEN, 2, /^x\.job\.json:3:3: error/],
  ['a job file that is no text', RUN, { 'x.job.json': { base64: 'iVBORw0K' } }, 2, /x\.job\.json: it is not UTF-8/],
  ['a missing job file', ['run', 'gone.job.json'], {}, 2, /cannot read the job gone\.job\.json: \w+/],
  ['a cycle', RUN, withJob(cycle), 2, /^x\.job\.json:\d+:\d+: error: .*cycle.*all/],
  ['an unlinked port', RUN, withJob(unlinked), 2, /The input `in` of `save` has no link/],
  [
    'a missing input',
    RUN,
    withJob(job({ load: read('gone.csv', 'n int') }, { a: 'load > out.csv' })),
    1,
    /load: .*gone\.csv/,
  ],
  ['a bad value after many good rows', RUN, lateFault, 1, /load: .*in\.csv, line 200002.*\bn\b.*"seven"/],
  [
    'an output below a file',
    RUN,
    withJob(job({ load }, { a: 'load > out.csv', b: 'load > in.csv/x.csv' })),
    1,
    /save_b: .*x\.csv/,
  ],
  ['no command', [], {}, 2, /^Usage: millrace/],
  ['a misspelt command', ['rnu'], {}, 2, /unknown command 'rnu'[^]*Did you mean run/],
  ['a misspelt flag', [...RUN, '--stict'], {}, 2, /unknown option '--stict'[^]*--strict/],
  ['a bad count of partitions', [...RUN, '--partitions', '0'], {}, 2, /--partitions is 0, but must be/],
  ['a --set with no value', [...RUN, '--set', 'least'], {}, 2, /--set must have the form name=value/],
  ['a report that cannot be written', [...RUN, '--report', '.'], {}, 2, /cannot write the report \.: it is a folder/],
  ['a build with no --out', ['build', 'x.job.json'], {}, 2, /--out/],
  ['a build into a file', ['build', 'x.job.json', '--out', 'out.csv'], {}, 2, /cannot write to out\.csv/],
])('%s is named, and changes nothing', async (_what, args, files, exit, says) => {
  await expectRefusal(args, files, exit, says);
});

it('a server that is down is named without its password, and changes nothing', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');

  const fill = { component: 'write-db', url: `mysql://ann:hunter2@127.0.0.1:${port}/shop`, table: 'items' };
  const files = withJob(job({ load, fill }, { a: 'load > out.csv', b: 'load > fill' }));
  expect(await expectRefusal(RUN, files, 1, new RegExp(`fill: .*127\\.0\\.0\\.1:${port}`))).not.toContain('hunter2');
});
