import { expect, it } from 'vitest';
import { checkJob } from '../../../codegen/pipeline.ts';
import { assignments, touch } from '../../support/control-parts.ts';
import { job } from '../../support/job-parts.ts';

function checkCall(ours: string, theirs: string, settings = {}) {
  const withType = (type: string, node: object) => JSON.stringify(job({ node }, {}, { context: { since: { type } } }));
  const called = { 'child.job.json': { text: withType(theirs, touch('done')) } };
  const call = { component: 'run-job', job: 'child.job.json', ...settings };
  return checkJob(withType(ours, call), { steps: [], hasNoFile: true, called });
}

it.each([
  ['date', 'int'],
  ['timestamp', 'date'],
  ['int', 'boolean'],
])('a child cannot inherit %s as %s', (ours, theirs) => {
  const clash = `\`node\` passes on \`since\`, which is ${ours} here but ${theirs} in \`child.job.json\`. Give both one type`;
  expect(checkCall(ours, theirs).outline.diagnostics).toMatchObject([
    { severity: 'error', node: 'node', message: expect.stringContaining(clash) },
  ]);
});

it.each([
  ['string', 'int'],
  ['double', 'int'],
  ['decimal(9,4)', 'decimal(9,2)'],
])('a child that inherits %s as %s gets a warning, and can run', (ours, theirs) => {
  const { outline, plan } = checkCall(ours, theirs);
  expect(outline.diagnostics).toMatchObject([{ code: 'inherited-type', severity: 'warning' }]);
  expect(plan?.().called?.size).toBe(1);
});

it.each([
  ['int', 'string', {}],
  ['int', 'decimal(9,2)', {}],
  ['date', 'timestamp', {}],
  ['date', 'int', { inherit: false }],
  ['date', 'int', { values: assignments({ since: '1' }) }],
])('%s in the caller and %s in the child is no problem with %j', (ours, theirs, settings) => {
  expect(checkCall(ours, theirs, settings).outline.diagnostics).toEqual([]);
});
