// What the checker says of sorted unions, semi joins, merges, gathering aggregates and windows.

import { describe, expect, test } from 'vitest';
import { lineageOf } from '../../../codegen/references/lineage.ts';
import { jobSchema } from '../../../model/job.ts';
import { by, chain, collect, deal, join, meeting, pass, read, sum } from '../../partitioning/small-jobs.ts';
import { columns } from '../../support/job-parts.ts';
import { checkOf } from '../../support/run-job.ts';
import { merged, windowed } from '../cases/combining.ts';
import { aggregated } from '../cases/groups.ts';

const problemsOf = (job) => checkOf(job).outline.diagnostics.filter(({ severity }) => severity !== 'hint');
const withLinks = (job, settings) => ({
  ...job,
  links: Object.fromEntries(Object.entries(job.links).map(([name, link]) => [name, { ...link, ...settings[name] }])),
});
const valued = (value, more = {}) => windowed({ values: [{ name: 'v', ...value }], ...more });

const OFFERS = { offers: ['id int', 'price decimal(4,2)', 'note string'] };
const BOTH = { ...OFFERS, stock: ['id int', 'qty int'] };
const REJECTS = { c: 'step.reject > rejects.csv' };
const DAYS = { length: 7, unit: 'days' };

test.for([
  [merged({}, OFFERS), 'id int; price int; offers_price decimal(4,2)?; note string?'],
  [merged({ unmatched: 'drop', sameNames: 'overwrite' }, OFFERS), 'id int; price decimal(21,2); note string'],
  [
    aggregated(['g int', 'n decimal(5,2)'], ['g'], ['list n', 'median n', 'stddev n', 'stddev-pop n']),
    'g int; list string; median decimal(6,3); stddev double?; stddev-pop double',
  ],
  [valued({ function: 'max', column: 'high', take: 'day' }), 'symbol string; day date; high decimal(6,2)?; v date?'],
  [valued({ function: 'min', column: 'day', span: DAYS }), 'symbol string; day date; high decimal(6,2)?; v date'],
  [valued({ function: 'lag', column: 'day' }), 'symbol string; day date; high decimal(6,2)?; v date?'],
])('derives the columns %$', ([job, specs]) => {
  expect(checkOf(job).outline.links.b.columns).toEqual(columns(...specs.split('; ')));
});

test.for(
  Object.entries({
    'pairs `items.id` (int) with `offers.id` (string)': merged({}, { offers: ['id string'] }),
    'with `offers.price` (date)': merged({ sameNames: 'overwrite' }, { offers: ['id int', 'price date'] }),
    'no row goes to the port `dropped`': merged({}, OFFERS, { d: 'step.dropped > dropped.csv' }),
    'repeats the name `update_link`': merged({}, { ...OFFERS, more: ['id int', 'update_link int'] }, REJECTS),
    'median needs a number': aggregated(['s string'], [], ['median s']),
    '`values[0].span` has no meaning for lag': valued({ function: 'lag', column: 'high', span: DAYS }),
    'lead needs a column': valued({ function: 'lead' }),
    'which needs an order': valued({ function: 'rank' }, { orderBy: [] }),
    '`day` is descending': valued({ function: 'count', span: DAYS }, { orderBy: by('-day') }),
    'repeats the name `high`': valued({ name: 'high', function: 'row-number' }),
    'repeats the name `symbol`': valued({ function: 'rank' }, { orderBy: by('symbol') }),
  }),
)('refuses with: %s', ([message, job]) => {
  expect(problemsOf(job)).toMatchObject([{ severity: 'error', message: expect.stringContaining(message) }]);
});

describe('partitioning', () => {
  const [ENTIRE, RR, SAME, CHECK] = [deal('entire'), deal('round-robin'), deal('same'), { sorts: 'check' }];
  const values = [{ name: 'n', function: 'row-number' }];
  const numbered = (keys, orderBy, more = {}) => ({ component: 'window', keys, orderBy, values, ...more });
  const union = { component: 'union', orderBy: by('a') };
  const sortedFile = (...keys) => read('in.csv', { sortedBy: by(...keys) });
  const listing = sum(['a'], { values: [{ name: 'v', function: 'list', column: 'v' }] });

  test.for([
    ['a semi join’s right side may be entire', meeting(join(['a'], 'semi'), [RR], [ENTIRE]), []],
    ['its left side may not', meeting(join(['a'], 'semi'), [ENTIRE], [RR]), ['entire-duplicates']],
    ['an update may be entire', withLinks(merged({}, BOTH), { offers: ENTIRE }), []],
    ['but not with rejects', withLinks(merged({}, BOTH, REJECTS), { offers: ENTIRE }), ['entire-duplicates']],
    ['updates follow a master that is set', withLinks(merged({}, BOTH, REJECTS), { items: deal('modulus', 'id') }), []],
    ['and one of themselves', withLinks(merged({}, BOTH, REJECTS), { stock: deal('modulus', 'id') }), []],
    [
      'each update that lies apart is warned of',
      withLinks(merged({}, BOTH), { items: RR, offers: RR, stock: RR }),
      ['partition-mismatch', 'partition-mismatch'],
    ],
    ['a sorted union needs sorted links', meeting(union, [{ sort: by('a') }], [], [], CHECK), ['unsorted-input']],
    ['and its order can be lost', meeting(union, [], [], [collect('round-robin')]), ['order-lost']],
    ['a list needs the order of its rows', chain([pass(), deal('hash', 'a'), listing]), ['order-lost']],
    ['a window needs whole keys', chain([RR, numbered(['a'], by('v'))]), ['split-groups']],
    ['in any direction', chain([numbered(['a', 'b'], by('v'))], CHECK, sortedFile('-b', 'a', 'v')), []],
    ['and then its own order', chain([numbered(['a'], by('v'))], CHECK, sortedFile('a', '-v')), ['unsorted-input']],
    [
      'a column that is carried forward no longer places its rows',
      chain([deal('hash', 'a'), numbered(['a'], [], { carryForward: ['a'] }), SAME, sum(['a'])]),
      ['split-groups'],
    ],
  ])('%s', ([, job, codes]) => {
    expect(problemsOf(job).map(({ code }) => code)).toEqual(codes);
  });
});

test('a column that a merge overwrites comes from both links', () => {
  const job = jobSchema.parse(merged({ sameNames: 'overwrite' }, BOTH));
  expect(lineageOf(job, { link: 'b', column: 'price' }).links).toEqual({
    items: ['price'],
    offers: ['price'],
    b: ['price'],
  });
});
