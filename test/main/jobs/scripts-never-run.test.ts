// The runs that promise to write nothing, on a job whose scripts would.

import { readdir } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { compareJob } from '../../../main/jobs/compare.ts';
import { traceJob } from '../../../main/jobs/trace.ts';
import { compileDebugged } from '../../../main/studio/debug/debugged-job.ts';
import { previewLinks } from '../../../main/studio/inspect/preview.ts';
import { job, read } from '../../support/job-parts.ts';
import { writeFiles } from '../../support/run-job.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';

const base = scratchFolder();
const script = (sql: string) => ({ component: 'run-sql', url: 'sqlite:shop.db', sql });
const text = JSON.stringify(
  job(
    { make: script('create table a (n)'), load: read('in.csv', 'n int'), add: script('insert into a values (:n)') },
    { a: 'load > add', b: 'add.reject > out.csv' },
  ),
);

test('compare, a preview and the debugger run no script', async () => {
  await writeFiles(base, { 'in.csv': ['n', '1'] });
  const run = { name: 'case', text, base, args: [], env: {}, signal: new AbortController().signal };
  expect((await compareJob({ ...run, partitions: 2 })).outputs[0]).toMatchObject({
    link: 'a',
    rows: { one: 1, many: 1 },
  });
  expect(await previewLinks(run, [{ link: 'b' }])).toMatchObject({ failure: undefined, targets: [{ rows: [] }] });
  const compiled = await compileDebugged('case', text);
  const traced = await traceJob({ ...run, script: compiled.script, partitions: 1, request: { keep: 1 } });
  expect([traced.failure, traced.trace?.a?.[0]?.count]).toEqual([undefined, 1]);
  expect(await readdir(base)).toEqual(['in.csv']);
});
