import { expect, it } from 'vitest';
import { checkJob } from '../../../codegen/pipeline.ts';
import { job, read, write } from '../../support/job-parts.ts';

const load = read('in.csv', 'n int');
const context = { to: { type: 'string', value: 'a/b' } };
const numbered = (path: string) => ({ ...write(path), rowsPerFile: 5 });
const problemsOf = (content: object) => checkJob(JSON.stringify(content)).outline.diagnostics;
const both = (one: object, two: object) => job({ load, one, two }, { a: 'load > one', b: 'load > two' }, { context });

it.each([
  [write('out.csv'), write('out.csv')],
  [write('out.csv'), write('./sub/../out.csv')],
  [write('${to}/out.csv'), write('${to}/out.csv')],
  [write('out.txt'), { component: 'write-json', path: 'out.txt' }],
  [numbered('out.csv'), numbered('out.csv')],
])('one subjob cannot have both %j and %j', (one, two) => {
  expect(problemsOf(both(one, two))).toMatchObject([
    {
      severity: 'error',
      node: 'two',
      path: ['path'],
      message: expect.stringContaining(`names \`${two.path}\`, which \`one\` writes in the same subjob.`),
    },
  ]);
});

it.each([
  [write('-'), write('-')],
  [write('out.csv'), numbered('out.csv')],
  [write('out.csv'), write('${to}/../out.csv')],
])('one subjob may have both %j and %j', (one, two) => {
  expect(problemsOf(both(one, two))).toEqual([]);
});

it('two subjobs may write one file', () => {
  expect(problemsOf(job({ load, again: load }, { a: 'load > out.csv', b: 'again > out.csv' }))).toEqual([]);
});
