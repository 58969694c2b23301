import { expect, it } from 'vitest';
import { createNames } from '../../../codegen/emit/names.ts';
import { checkJob, generateCode } from '../../../codegen/pipeline.ts';
import { job, read } from '../../support/job-parts.ts';

it('scopes side by side share names, and none hides a name of the scope around it', () => {
  const file = createNames(['fetch']);
  const [one, other] = [file.inner(), file.inner()];
  expect([one.claim('orders'), other.claim('orders'), other.inner().claim('orders')]).toEqual([
    'orders',
    'orders',
    'orders2',
  ]);
  expect([file.claim('orders'), one.claim('fetch')]).toEqual(['orders3', 'fetch2']);
});

it('a called job keeps its own names, even where its caller has the same', async () => {
  const copy = (more = {}) =>
    JSON.stringify(job({ load: read('in.csv', 'n int'), ...more }, { rows: 'load > out.csv' }));
  const project = { steps: [], hasNoFile: true, called: { 'child.job.json': { text: copy() } } };
  const code = await generateCode(
    checkJob(copy({ call: { component: 'run-job', job: 'child.job.json' } }), project),
    'job',
  );
  expect(code.match(/function onRows\(rows: Rows\)/g)).toHaveLength(2);
  expect(code.match(/const load = /g)).toHaveLength(2);
});
