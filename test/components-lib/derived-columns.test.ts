// The types of derived columns, and that one is nullable only if null can reach it.

import { expect, it } from 'vitest';
import { columns, output, through } from '../support/job-parts.ts';
import { checkOf } from '../support/run-job.ts';
import { aggregated } from './cases/groups.ts';
import { captured, joined, united } from './cases/merges.ts';

const LEFT = ['k int?', 'l string'];
const RIGHT = ['k decimal(5,2)', 'r date'];
const VALUES = ['count m', 'sum p', 'avg p', 'min s', 'last m'];
const MEASURES = ['g int?', 'p decimal(5,2)', 's string(3)', 'm int?'];
const mapped = (...specs: string[]) =>
  through(['n int', 's string(3)?'], { component: 'map', outputs: [output('out', specs)] });

it.each([
  ["an inner join's key has the left's type, and no null", joined({}, LEFT, RIGHT), ['k int', 'l string', 'r date']],
  ['a left join makes the right nullable', joined({ kind: 'left' }, LEFT, RIGHT), ['k int?', 'l string', 'r date?']],
  ['a right join widens its key', joined({ kind: 'right' }, LEFT, RIGHT), ['k decimal(21,2)', 'l string?', 'r date']],
  [
    "a full join's key is nullable if a side's is",
    joined({ kind: 'full' }, LEFT, RIGHT),
    ['k decimal(21,2)?', 'l string?', 'r date?'],
  ],
  ["a full join's key is otherwise not", joined({ kind: 'full' }, ['k string(2)'], ['k string(5)']), ['k string(5)']],
  [
    'a union widens',
    united(['n decimal(5,1)', 's string(2)', 'i int'], ['i int?', 's string', 'n decimal(4,3)']),
    ['n decimal(7,3)', 's string', 'i int?'],
  ],
  [
    'a change capture widens, and adds its code',
    captured({}, ['k int', 's string?'], ['k int', 's string(2)']),
    ['k int', 's string?', 'change_code int'],
  ],
  [
    "a group's value is nullable if its column is",
    aggregated(MEASURES, ['g'], VALUES),
    ['g int?', 'count int', 'sum decimal(38,2)', 'avg double', 'min string(3)', 'last int?'],
  ],
  [
    'with no groups, all but counts are nullable',
    aggregated(MEASURES, [], VALUES),
    ['count int', 'sum decimal(38,2)?', 'avg double?', 'min string(3)?', 'last int?'],
  ],
  ['a sum of int is int', aggregated(['n int'], ['n'], ['sum n']), ['n int', 'sum int']],
  ['a plain column keeps its type', mapped('n = a.n', 's = (a["s"])'), ['n int', 's string(3)?']],
  [
    'a computed column is nullable if its value can be null',
    mapped('w int = a.s?.length', 'x string = a.s ?? ""', 'y int = a.n > 0 ? a.n : null', 'z string = a.s'),
    ['w int?', 'x string', 'y int?', 'z string?'],
  ],
])('%s', (_rule, job, specs) => {
  expect(checkOf(job).outline.links.b.columns).toEqual(columns(...specs));
});
