import { fails, gives, refused, type Cases } from '../../support/compact-case.ts';
import { job, read } from '../../support/job-parts.ts';

/** Each subjob copies a file to one of its own name. Each trigger is `from on to`. */
function copies(sources: Record<string, string>, ...triggers: string[]) {
  const names = Object.keys(sources);
  return job(
    Object.fromEntries(names.map((name) => [name, read(`${sources[name]}.csv`, 'n int')])),
    Object.fromEntries(names.map((name) => [name, `${name} > ${name}.csv`])),
    { triggers: triggers.map((text) => text.split(' ')).map(([from, on, to]) => ({ from, on, to })) },
  );
}

const ROWS = ['n', '1'];
const FILES = { 'good.csv': ROWS, 'bad.csv': ['n', '1', 'x'] };
const failsAfter = (copying: object, files: Record<string, string[] | null>) =>
  fails(copying, FILES, ['bad.csv'], files);

export const subjobs: Cases = {
  'run in file order, and each sees what the earlier ones published': gives(copies({ a: 'good', b: 'a' }), FILES, {
    'b.csv': ROWS,
  }),
  'a trigger overrules file order, and any node stands for its subjob': gives(
    copies({ b: 'a', a: 'good' }, 'save_a ok save_b'),
    FILES,
    { 'b.csv': ROWS },
  ),
  'a failure keeps what came before it, and stops what comes after': failsAfter(
    copies({ a: 'good', b: 'bad', c: 'good' }),
    { 'a.csv': ROWS, 'b.csv': null, 'c.csv': null },
  ),
  'on success, the error branch and all that follows it are skipped': gives(
    copies({ a: 'good', b: 'good', c: 'good', d: 'good' }, 'a error b', 'b ok c'),
    FILES,
    { 'a.csv': ROWS, 'b.csv': null, 'c.csv': null, 'd.csv': ROWS },
  ),
  'on failure, the error branch runs to its end, and the job still fails': failsAfter(
    copies({ a: 'bad', b: 'good', c: 'good', d: 'good' }, 'a error b', 'b ok c', 'a ok d'),
    { 'a.csv': null, 'b.csv': ROWS, 'c.csv': ROWS, 'd.csv': null },
  ),
  'a subjob that follows two on ok needs both': failsAfter(
    copies({ a: 'good', b: 'bad', c: 'good' }, 'a ok c', 'b ok c'),
    { 'c.csv': null },
  ),
  'a subjob that follows two on error needs either': failsAfter(
    copies({ a: 'good', b: 'bad', c: 'good' }, 'a error c', 'b error c'),
    { 'c.csv': ROWS },
  ),
  'a subjob that follows on both ok and error runs after a failure too': failsAfter(
    copies({ a: 'bad', b: 'good' }, 'a ok b', 'a error b'),
    { 'b.csv': ROWS },
  ),
  'triggers cannot form a cycle': refused(copies({ a: 'good', b: 'good' }, 'a ok b', 'b ok a'), 'invalid-job', 'cycle'),
  'a trigger names nodes': refused(copies({ a: 'good' }, 'a ok z'), 'invalid-job', '`z`, which is no node'),
  'a trigger joins two subjobs': refused(copies({ a: 'good' }, 'a ok save_a'), 'invalid-job', 'inside one subjob'),
};
