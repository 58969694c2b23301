// Sorted unions, semi joins, merges and gathering aggregates, beside simple versions of them.

import { describe, expect, test } from 'vitest';
import { randomSource } from '../../partitioning/random-job.ts';
import { job, read, through } from '../../support/job-parts.ts';
import { csvOf, failureOf, writtenEveryWay } from './every-way.ts';

const { below, pick, chance } = randomSource(7);
const tableOf = (length, keys, first) =>
  Array.from({ length }, (_unused, at) => ({ k: chance(3) ? null : below(keys), id: first + at }));
const TABLES = { x: tableOf(1500, 900, 0), y: tableOf(1200, 1200, 10_000), z: tableOf(60, 1000, 20_000) };
const FILES = Object.fromEntries(Object.entries(TABLES).map(([name, rows]) => [`${name}.csv`, csvOf(rows)]));
const readers = (...names) => Object.fromEntries(names.map((name) => [name, read(`${name}.csv`, 'k int?', 'id int')]));
const byKey = (rows) => rows.toSorted((a, b) => (a.k ?? -1) - (b.k ?? -1));
const partnersIn = (rows, { k }) => (k === null ? [] : rows.filter((row) => row.k === k));

test('a sorted union is a stable sort of one link after another', async () => {
  const step = { component: 'union', orderBy: [{ column: 'k', order: 'desc', nulls: 'last' }] };
  const links = { y: 'y > step', x: 'x > step', z: 'z > step', b: 'step > out.csv' };
  const expected = [...TABLES.y, ...TABLES.x, ...TABLES.z].sort((a, b) => (b.k ?? -1) - (a.k ?? -1));
  expect(await writtenEveryWay(job({ ...readers('x', 'y', 'z'), step }, links), FILES)).toEqual({
    'out.csv': csvOf(expected),
  });
});

test.for(['semi', 'anti'])('%s join', async (kind) => {
  const nodes = { ...readers('x', 'y'), step: { component: 'join', kind, keys: ['k'] } };
  const drawn = job(nodes, { x: 'x > step.left', y: 'y > step.right', b: 'step > out.csv' });
  const expected = byKey(TABLES.x).filter((row) => partnersIn(TABLES.y, row).length > 0 === (kind === 'semi'));
  expect(await writtenEveryWay(drawn, FILES)).toEqual({ 'out.csv': csvOf(expected) });
});

test.for([
  { match: 'first', unmatched: 'keep', sameNames: 'overwrite' },
  { match: 'last', unmatched: 'drop', sameNames: 'rename' },
])('a merge with %j uses or rejects each update', async (settings) => {
  const drops = settings.unmatched === 'drop';
  const used = (link, master) => partnersIn(TABLES[link], master).at(settings.match === 'first' ? 0 : -1);
  const masters = byKey(TABLES.x).map((row) => ({ ...row, y_id: used('y', row)?.id, z_id: used('z', row)?.id }));
  const usedIds = new Set(masters.flatMap(({ y_id, z_id }) => [y_id, z_id]));
  const isMatched = ({ y_id, z_id }) => (y_id ?? z_id) !== undefined;
  const rejects = ['y', 'z'].flatMap((link) =>
    TABLES[link]
      .filter(({ id }) => !usedIds.has(id))
      .map(({ k, id }) => ({ k, [drops && link === 'z' ? 'z_id' : 'id']: id, update_link: link })),
  );
  const drawn = job(
    { ...readers('x', 'y', 'z'), step: { component: 'merge', keys: ['k'], ...settings } },
    {
      ...{ x: 'x > step.master', y: 'y > step.update', z: 'z > step.update' },
      ...{ b: 'step > out.csv', c: 'step.reject > rejects.csv', ...(drops && { d: 'step.dropped > dropped.csv' }) },
    },
  );
  expect(await writtenEveryWay(drawn, FILES)).toEqual(
    drops
      ? {
          'out.csv': csvOf(masters.filter(isMatched)),
          'rejects.csv': csvOf(byKey(rejects), ['k', 'id', 'z_id', 'update_link']),
          'dropped.csv': csvOf(
            masters.filter((row) => !isMatched(row)),
            ['k', 'id'],
          ),
        }
      : {
          'out.csv': csvOf(masters.map(({ k, id, y_id, z_id }) => ({ k, id: z_id ?? y_id ?? id }))),
          'rejects.csv': csvOf(byKey(rejects)),
        },
  );
});

test.for([
  [{ component: 'join', kind: 'anti', keys: ['k'] }, 'left', 'right'],
  [{ component: 'merge', keys: ['k'] }, 'master', 'update'],
  [{ component: 'union', orderBy: [{ column: 'k' }] }, 'in', 'in'],
])('%j finds a row out of order after the other input has ended', async ([step, first, second]) => {
  const links = { x: `x > step.${first}`, y: `y > step.${second}`, b: 'step > out.csv' };
  const drawn = job({ ...readers('x', 'y'), step }, links, { parallel: { sorts: 'trust' } });
  expect(await failureOf(drawn, { 'x.csv': ['k,id', '1,1'], 'y.csv': ['k,id', '5,1', '6,2', '1,3'] })).toContain(
    'the link y is not sorted on k',
  );
});

describe.for(['hash', 'sorted'])('a %s aggregate', (method) => {
  const aggregating = (specs, groupBy, values) => through(specs, { component: 'aggregate', method, groupBy, values });

  // Key 0 has more values than a sorted aggregate keeps in an array.
  const rows = Array.from({ length: 2400 }, (_unused, id) => ({
    k: chance(60) ? 0 : below(200),
    n: chance(10) ? null : below(500) - 100,
    x: pick([0.1, 2.5, -1e-3, 77]),
    word: chance(10) ? null : `é${id % 700}`,
  }));
  const middleOf = (values, sorted = values.toSorted((a, b) => a - b)) =>
    (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  const sumOf = (values) => values.reduce((sum, value) => sum + value, 0);
  const deviationOf = (values, correction, mean = sumOf(values) / values.length) =>
    Math.sqrt(sumOf(values.map((value) => (value - mean) ** 2)) / (values.length - correction));
  const SIMPLY = {
    'list word': (values) => values.join('; '),
    'median n': (values) => middleOf(values).toFixed(1),
    'median x': (values) => String(middleOf(values)),
    'count-distinct n': (values) => String(new Set(values).size),
    'stddev n': (values) => (values.length > 1 ? deviationOf(values, 1) : ''),
    'stddev-pop x': (values) => deviationOf(values, 0),
    'sum x': (values) => String(sumOf(values)),
  };

  // With a sum of doubles it takes another way: no pool, and after a spill a part for each row.
  test.for([-1, undefined])('lists, and takes medians and deviations (%s)', async (end) => {
    const wanted = Object.keys(SIMPLY).slice(0, end);
    const values = wanted.map((one, at) => {
      const [fn, column] = one.split(' ');
      return { name: `v${at}`, function: fn, column, separator: fn === 'list' ? '; ' : undefined };
    });
    const drawn = aggregating(['k int', 'n int?', 'x double', 'word string?'], ['k'], values);
    const [, ...lines] = (await writtenEveryWay(drawn, { 'in.csv': csvOf(rows) }))['out.csv'].trimEnd().split('\n');
    expect(lines).toHaveLength(new Set(rows.map(({ k }) => k)).size);
    for (const [key, ...cells] of lines.map((line) => line.split(','))) {
      const group = rows.filter(({ k }) => k === Number(key));
      for (const [at, { column }] of values.entries()) {
        const present = group.map((row) => row[column]).filter((value) => value !== null);
        const expected = present.length > 0 ? SIMPLY[wanted[at]](present) : wanted[at].startsWith('count') ? '0' : '';
        if (typeof expected === 'number') expect(Number(cells[at])).toBeCloseTo(expected, 9);
        else expect(cells[at]).toBe(expected);
      }
    }
  });

  test.for([
    ['stddev', 'double', '1000000000000004 1000000000000007 1000000000000013 1000000000000016', String(Math.sqrt(30))],
    ['stddev', 'double', '0.1 0.1 0.1', '0'],
    ['stddev-pop', 'double', '1.7e308 -1.7e308', '1.7e+308'],
    ['stddev-pop', 'double', '0 1e-323', '5e-324'],
    ['stddev', 'double', '1 Infinity', 'NaN'],
    ['stddev-pop', 'decimal(38,2)', `-${'9'.repeat(36)}.25 -${'9'.repeat(36)}.75`, '0.25'],
    ['median', 'int', '9223372036854775807 9223372036854775806', '9223372036854775806.5'],
    ['median', 'decimal(38,2)', '0.02 -0.01', '0.005'],
    ['median', 'double', '1.7e308 1.7e308', '1.7e+308'],
    ['median', 'double', '-0', '0'],
  ])('gives the %s of the %s values %s as %s', async ([fn, type, texts, expected]) => {
    const drawn = aggregating(['k int', `n ${type}`], ['k'], [{ name: 'v', function: fn, column: 'n' }]);
    const files = { 'in.csv': ['k,n', ...texts.split(' ').map((text) => `1,${text}`)] };
    expect(await writtenEveryWay(drawn, files)).toEqual({ 'out.csv': `k,v\n1,${expected}\n` });
  });
});
