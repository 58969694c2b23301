import { once } from 'node:events';
import { expect, it } from 'vitest';
import { assignments, die, loop, range, touch, triggers, warn } from '../../support/control-parts.ts';
import { job, read } from '../../support/job-parts.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { inFolder } from './project-folder.ts';

const scratch = scratchFolder();
const calls = (path: string, values = {}) => ({ component: 'run-job', job: path, values: assignments(values) });

const child = JSON.stringify(
  job(
    { load: read('in.csv', 'n int'), some: { component: 'filter', condition: 'row.n <= context.most' } },
    { rows: 'load > some', kept: 'some > ${tag}-${most}.csv' },
    { context: { most: { type: 'int' }, tag: { type: 'string', value: 'own' } } },
  ),
);

it('a child runs in its own folder, on threads, with given and inherited values', async () => {
  const parent = job(
    { load: range('1', '2'), each: loop({ n: 'row.n' }), call: calls('sub/child.job.json', { most: 'context.n' }) },
    { rows: 'load > each' },
    { context: { n: { type: 'int' }, tag: { type: 'string', value: 'x' } }, triggers: triggers('each body call') },
  );
  const { run, files } = await inFolder(scratch, parent, {
    'sub/child.job.json': child,
    'sub/in.csv': ['n', '1', '2', '3'],
  });
  const ran = await run('--partitions=2', '--threads=2', '--report=report.json');
  expect(ran.stderr).toContain('6 rows read, 3 written');
  const written = await files();
  expect([written['sub/x-1.csv'], written['sub/x-2.csv']]).toEqual(['n\n1\n', 'n\n1\n2\n']);
  expect(JSON.parse(written['report.json'])).toMatchObject({
    links: { rows: [2, 0], 'call.kept': [3, 0] },
    subjobs: [{ name: 'load' }, { name: 'call', status: 'succeeded', runs: 2 }],
  });
});

it("a child's die fails its caller, which can handle it and passes the code on", async () => {
  const dying = job(
    { stop: die('`not ${context.word}`', { exitCode: 7 }) },
    {},
    { context: { word: { type: 'string' } } },
  );
  const parent = job(
    { call: calls('child.job.json'), handler: touch('handled') },
    {},
    { context: { word: { type: 'string', secret: true } }, triggers: triggers('call error handler') },
  );
  const { run, files } = await inFolder(scratch, parent, { 'child.job.json': JSON.stringify(dying) });
  const { exit, stderr } = await run('--set', 'word=sesame');
  expect(exit).toBe(7);
  expect(stderr.match(/^error: .*/gm)).toEqual(['error: stop: not ***. (In the job child, which call called.)']);
  expect(await files()).toHaveProperty('handled');
});

it('a child that lacks a value does not start', async () => {
  const { run } = await inFolder(scratch, job({ call: calls('child.job.json') }, {}), { 'child.job.json': child });
  expect(await run()).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('call: child cannot start: the variable most'),
  });
});

it.each([
  [calls('absent.job.json'), {}, 'cannot be called'],
  [calls('child.job.json', { mots: '1' }), { 'child.job.json': child }, 'Did you mean `most`?'],
  [
    calls('child.job.json'),
    { 'child.job.json': { base64: Buffer.from(child.replace('own', 'Müller'), 'latin1').toString('base64') } },
    'it is not UTF-8 text',
  ],
  [
    calls('child.job.json', { mots: '1' }),
    { 'child.job.json': { base64: Buffer.from(`\uFEFF${child}`, 'utf16le').toString('base64') } },
    'Did you mean `most`?',
  ],
  [
    calls('child.job.json'),
    { 'child.job.json': '{"millrace":1,"nodes":{}}' },
    'which has an error. The job has no nodes',
  ],
  [
    calls('child.job.json'),
    { 'child.job.json': JSON.stringify(job({ again: calls('child.job.json') }, {})) },
    'calls itself',
  ],
])('the check refuses %j', async (call, files, message) => {
  expect((await inFolder(scratch, job({ call }, {}), files)).problems).toEqual([expect.stringContaining(message)]);
});

it.skipIf(process.platform === 'win32')('what comes after a job and its caller runs on a cancel', async () => {
  const after = (name: string) => ({ last: { component: 'after-job' }, tidy: warn(`'${name} ' + run.cancelled`) });
  const endless = job(
    {
      hello: warn("'started'"),
      n: range('1', '9000000000000000'),
      none: { component: 'filter', condition: 'false' },
      ...after('child'),
    },
    { ns: 'n > none', kept: 'none > out.csv' },
    { triggers: triggers('last ok tidy') },
  );
  const parent = job({ call: calls('child.job.json'), ...after('parent') }, {}, { triggers: triggers('last ok tidy') });
  const running = (await inFolder(scratch, parent, { 'child.job.json': JSON.stringify(endless) })).start();
  let said = '';
  running.stderr.on('data', (text) => (said += String(text))).once('data', () => running.kill('SIGTERM'));
  expect(await once(running, 'close')).toEqual([130, null]);
  expect(said).toMatch(/child true\n.*parent true\n/);
});
