import { expect, it } from 'vitest';
import { randomSource } from '../../partitioning/random-job.ts';
import { job, read } from '../../support/job-parts.ts';
import { applied, problemsOf, run } from './warehouse-jobs.ts';

const SPECS = ['k int?', 'v string'];
const FILES = {
  'before.csv': ['k,v', '3,c', '1,a', '2,b', ',n'],
  'changes.csv': ['k,v,change_code', '1,x,2', '2,x,1', '1,y,1', '4,x,3', '5,x,2', '3,x,0', ',m,3', '1,z,3', '6,x,7'],
};

it('applies the changes of a key in their order, and rejects those that do not fit', async () => {
  const ran = await run(applied({}, SPECS), FILES);
  expect(ran['out.csv']).toEqual(['k,v', ',m', '1,z', '2,b', '3,c']);
  expect(ran['bad.csv']).toEqual([
    'k,v,change_code,error',
    '2,x,1,it inserts a row that is there already',
    '4,x,3,it edits a row that is not there',
    '5,x,2,it deletes a row that is not there',
    expect.stringContaining('6,x,7,"its change_code is 7'),
  ]);
});

it('takes any known code when it is lenient', async () => {
  const ran = await run(applied({ lenient: true }, SPECS), FILES);
  expect(ran['out.csv']).toEqual(['k,v', ',m', '1,z', '2,x', '3,c', '4,x']);
  expect(ran['bad.csv']).toHaveLength(2);
});

it('fails at a misfit without a reject link, and at a key that names two rows', async () => {
  const strict = applied({}, SPECS, false);
  expect((await run(strict, FILES)).failure).toContain('the change with k = 2 cannot be applied');
  const twice = { 'before.csv': ['k,v', '1,a', '1,b'], 'changes.csv': ['k,v,change_code'] };
  expect((await run(strict, twice)).failure).toContain('has k = 1 more than once');
});

it('makes the later input of a change capture from the earlier one', async () => {
  const { chance, pick } = randomSource(1);
  const side = () => [
    'k,v',
    ...Array.from({ length: 4000 }, (_unused, k) => `${k},${pick(['a', 'b'])}`).filter(() => chance(70)),
  ];
  const files = { 'before.csv': side(), 'after.csv': side() };
  const both = job(
    {
      old: read('before.csv', ...SPECS),
      fresh: read('after.csv', ...SPECS),
      capture: { component: 'change-capture', keys: ['k'] },
      apply: { component: 'apply-changes', keys: ['k'] },
    },
    {
      a: 'old > capture.before',
      b: 'fresh > capture.after',
      c: 'old > apply.before',
      d: 'capture > apply.changes',
      e: 'apply > out.csv',
    },
  );
  expect((await run(both, files))['out.csv']).toEqual(files['after.csv']);
});

it('refuses changes with no code', () => {
  const uncoded = applied({}, SPECS);
  uncoded.nodes.delta = read('changes.csv', ...SPECS);
  expect(problemsOf(uncoded)).toEqual([expect.stringContaining('needs an int column `change_code` on `b`')]);
});
