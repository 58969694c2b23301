import { once } from 'node:events';
import { expect, it } from 'vitest';
import { die, triggers, warn } from '../../support/control-parts.ts';
import { job } from '../../support/job-parts.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { inFolder } from './project-folder.ts';

const scratch = scratchFolder();

it("a call names one of its child's environments, and an int for the exit code", async () => {
  const call = { component: 'run-job', job: 'child.job.json', environment: 'prodd', exitVariable: 'code' };
  const child = JSON.stringify(job({ stop: die("'no'") }, {}, { environments: { prod: {} } }));
  const parent = job({ call }, {}, { context: { code: { type: 'string' } } });
  const { problems } = await inFolder(scratch, parent, { 'child.job.json': child });
  expect(problems).toEqual([expect.stringContaining('the type int'), expect.stringMatching(/no environment.*`prod`/)]);
});

it('messages can be chosen by kind, and mask secrets', async () => {
  const nodes = {
    tell: warn('`the word is ${context.word}`'),
    pause: { component: 'wait', seconds: '-1' },
    after: { component: 'after-job' },
    all: { component: 'run-messages' },
    errors: { component: 'run-messages', kinds: ['error'] },
  };
  const more = {
    context: { word: { type: 'string', secret: true } },
    triggers: triggers('after ok all', 'after ok errors'),
  };
  const { run, files } = await inFolder(scratch, job(nodes, { a: 'all > all.csv', b: 'errors > errors.csv' }, more));
  expect((await run('--set=word=hush')).exit).toBe(1);
  const written = await files();
  expect(written['all.csv']).toMatch(
    /^moment,kind,node,message\n.*,warning,tell,the word is \*\*\*\n.*,error,pause,cannot wait -1 s.*\n$/,
  );
  expect(written['errors.csv']).toMatch(/^moment,kind,node,message\n.*,error,pause,.*\n$/);
});

it.skipIf(process.platform === 'win32')('a cancel ends a wait', async () => {
  const { start } = await inFolder(
    scratch,
    job({ tell: warn("'waiting'"), pause: { component: 'wait', seconds: '3600' } }, {}),
  );
  const running = start();
  await once(running.stderr, 'data');
  running.kill('SIGINT');
  expect(await once(running, 'close')).toEqual([130, null]);
});
