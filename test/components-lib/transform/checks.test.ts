// What the check says of the row components: faults, derived columns, partitioning, renames and lineage.

import { describe, expect, it } from 'vitest';
import { lineageOf } from '../../../codegen/references/lineage.ts';
import { followRename } from '../../../codegen/references/rename.ts';
import { columns, job, read, through } from '../../support/job-parts.ts';
import { checkOf } from '../../support/run-job.ts';

const SPECS = ['n int', 's string?', 'd date', 'p decimal(5,2)', 'b bytes'];
const source = (step) => job({ step }, { b: 'step > out.csv' });
const fixed = (specs, ...rows) => source({ component: 'fixed-rows', columns: columns(...specs), rows });
const generated = (type, generator, more = {}) =>
  source({ component: 'generate-rows', count: 100, columns: [{ name: 'g', type, generator, ...more }] });
const node = (component, settings) => through(SPECS, { component, ...settings });
const selected = (...listed) => node('select', { columns: listed });
const replaced = (rule) => node('replace', { rules: [{ column: 's', ...rule }] });
const diagnosticsOf = (drawn) => checkOf(drawn).outline.diagnostics;

it.each([
  ['`rows[1][0]` is null, but `n` is not nullable', fixed(['n int'], [1], [null])],
  ['`rows[0]` needs one cell for each of `n` and `s`, but has 1', fixed(['n int', 's string?'], [1])],
  ['"1.005" has more decimals than decimal(5,2) holds', fixed(['p decimal(5,2)'], ['1.005'])],
  ['9007199254740992 must stand in quotes', fixed(['n int'], [2 ** 53])],
  ['0.1 must stand in quotes', fixed(['p decimal(38,20)'], [0.1])],
  ['1.5 must stand in quotes, to be read as string', fixed(['s string'], [1.5])],
  ['uses `who`, which is no context variable', fixed(['s string'], ['${who}'])],
  ['cannot make values of type int. Use `sequence`, `random`, `pick` or `cycle`', generated('int', 'uuid')],
  ['`columns[0].min` means nothing to `sequence`', generated('int', 'sequence', { min: 1 })],
  ['`columns[0].max` is missing', generated('int', 'random', { min: 1 })],
  ['`columns[0].max` is less than `min`', generated('date', 'random', { min: '2024-01-02', max: '2024-01-01' })],
  ['must be finite', generated('double', 'random', { min: 0, max: 'Infinity' })],
  ['must be a whole second', generated('time', 'sequence', { start: '08:00:00.5' })],
  ['cannot hold the value of the last row: 100 does not fit', generated('decimal(3,1)', 'sequence')],
  ['the sequence goes beyond 9999-12-31', generated('date', 'sequence', { start: '9999-12-01' })],
  ['`columns[0].values[1]` has a bad value', generated('int', 'pick', { values: [1, 'x'] })],
  ['has 1 for 2', generated('int', 'pick', { values: [1, 2], weights: [1] })],
  ['can give 4 characters, too many for string(3)', generated('string(3)', 'pattern', { pattern: 'a{1,4}' })],
  ['too short for a UUID', generated('string(32)', 'uuid')],
  ['leaves no column', selected()],
  ['second column called `s`', node('select', { columns: [{ column: 'n', name: 's' }], others: 'keep' })],
  ['names a column that `columns` keeps', node('select', { columns: [{ column: 'n' }], drop: ['n'] })],
  ['would convert date to double', selected({ column: 'd', type: 'double' })],
  ['int to date needs a pattern', selected({ column: 'n', type: 'date' })],
  ['a fixed number of digits', selected({ column: 'd', type: 'int', format: 'yyyyMd' })],
  ['means nothing from string to int', selected({ column: 's', type: 'int', format: 'yyyy' })],
  ['has no day', selected({ column: 's', type: 'date', format: 'yyyy-MM' })],
  ['the month is MM', selected({ column: 'd', type: 'string', format: 'yyyy-mm' })],
  ['has HH, which a date does not hold', selected({ column: 'd', type: 'string', format: 'yyyy HH' })],
  ['`columns[0].ifNull` has a bad value', selected({ column: 's', type: 'int', ifNull: 'none' })],
  ['`count` is missing', node('limit', {})],
  ['`count` must be 0 or more', node('limit', { count: -1 })],
  ['must be a whole number without quotes', node('limit', { count: '5' })],
  ['needs one of `percent`, `count` and `every`', node('sample', {})],
  ['`every` cannot stand beside `percent`', node('sample', { percent: 1, every: 2 })],
  ['`keys` works only with `percent`', node('sample', { count: 1, keys: ['n'] })],
  ['is `n`, which `a` has already', node('number-rows', { name: 'n' })],
  ['`step` is 0', node('number-rows', { name: 'id', step: 0 })],
  ['`rules[0].find` is empty', replaced({ find: '' })],
  ['is not a regular expression: unmatched', replaced({ find: 'a)(b', regex: true })],
  ['uses $2, but `find` has no such group', replaced({ find: '(a)', with: '$2', regex: true })],
  ['cannot stand beside `toNull`', replaced({ find: 'a', with: 'b', toNull: true })],
  ['whose bytes are not text', replaced({ column: 'b', find: 'a' })],
])('the check says: %s', (message, drawn) => {
  expect(diagnosticsOf(drawn).map((found) => found.message)).toEqual([expect.stringContaining(message)]);
});

const RENAMED = [
  { column: 'd', name: 'day' },
  { column: 's', ifNull: '' },
];
it.each([
  ['drops the others', node('select', { columns: RENAMED }), ['day date', 's string']],
  ['keeps places', node('select', { columns: RENAMED, drop: ['b', 'p'] }), ['n int', 's string', 'day date']],
  [
    'appends',
    node('select', { columns: RENAMED, others: 'append', drop: ['b', 'p'] }),
    ['day date', 's string', 'n int'],
  ],
  ['copies', selected({ column: 's' }, { column: 's', name: 't', type: 'int' }), ['s string?', 't int?']],
  ['gains nulls', replaced({ column: 'n', find: '0', toNull: true }), ['n int?', ...SPECS.slice(1)]],
  ['has a share of nulls', generated('int', 'sequence', { nullPercent: 1 }), ['g int?']],
])('the columns of a node that %s', (_how, drawn, specs) => {
  expect(checkOf(drawn).outline.links.b.columns).toEqual(columns(...specs));
});

describe('partitioning', () => {
  function codesAfter(step, last, link = { partition: { method: 'same' } }) {
    const drawn = job(
      { load: read('in.csv', ...SPECS), step, last },
      { a: 'load > step', b: 'step > last', c: 'last > o.csv' },
    );
    drawn.links.a.partition = { method: 'hash', keys: ['p'] };
    Object.assign(drawn.links.b, link);
    return diagnosticsOf(drawn).map(({ code }) => code);
  }
  const grouped = (key) => ({ component: 'number-rows', name: 'id', keys: [key] });
  const select = (more) => ({ component: 'select', columns: [{ column: 'p', name: 'q', ...more }] });
  const replace = (column) => ({ component: 'replace', rules: [{ column, find: '1', with: '2' }] });

  it('is known through a rename, a wider type and rules on other columns', () => {
    expect(codesAfter(select({}), grouped('q'))).toEqual([]);
    expect(codesAfter(select({ type: 'decimal(9,3)' }), grouped('q'))).toEqual([]);
    expect(codesAfter(replace('s'), grouped('p'))).toEqual([]);
  });

  it('is lost where values may change', () => {
    expect(codesAfter(select({ type: 'decimal(5,1)' }), grouped('q'))).toEqual(['split-groups']);
    expect(codesAfter(select({ ifNull: 0 }), grouped('q'))).toEqual(['split-groups']);
    expect(codesAfter(replace('p'), grouped('p'))).toEqual(['split-groups']);
  });

  it.each([
    { component: 'limit', count: 1 },
    { component: 'sample', percent: 1 },
    { component: 'number-rows', name: 'id' },
  ])('warns where a collector mixes the rows for $component', (last) => {
    expect(codesAfter(select({}), last, { collect: { method: 'ordered' } })).toEqual(['order-lost']);
  });
});

describe('a select', () => {
  const drawn = job(
    {
      load: read('in.csv', 'n int', 's string'),
      step: { component: 'select', columns: [{ column: 's', name: 't', type: 'int' }, { column: 'n' }] },
      last: { component: 'sort', keys: [{ column: 'n' }] },
    },
    { a: 'load > step', b: 'step > last', c: 'last > out.csv' },
  );

  it('carries lineage through a rename', () => {
    expect(lineageOf(drawn, { link: 'c', column: 't' }).links).toEqual({ a: ['s'], b: ['t'], c: ['t'] });
  });

  it('is followed by later nodes when it first names a column', () => {
    const rename = { kind: 'setting', node: 'step', path: ['columns', 1, 'name'], to: 'm' };
    expect(followRename(drawn, rename)).toEqual([
      { node: 'last', path: ['keys', 0, 'column'], before: 'n', after: 'm' },
    ]);
  });
});
