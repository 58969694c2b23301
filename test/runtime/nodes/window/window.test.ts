// The window, beside a version that looks at every row of each span.

import { describe, expect, test } from 'vitest';
import { Chosen } from '../../../../runtime/nodes/window/sliding.ts';
import { randomSource } from '../../../partitioning/random-job.ts';
import { through } from '../../../support/job-parts.ts';
import { ROUNDS } from '../../../support/rounds.ts';
import { csvOf, failureOf, writtenEveryWay } from '../every-way.ts';

const HOUR = 3_600_000;
const MILLISECONDS = { seconds: 1000, minutes: 60_000, hours: HOUR, days: 24 * HOUR, weeks: 168 * HOUR };

const instantOf = (text) => Date.parse(`${text.replace(' ', 'T')}${text.length > 10 ? 'Z' : ''}`);

/** The last instant before the span. */
function before(text, { length, unit }) {
  if (unit in MILLISECONDS) return instantOf(text) - length * MILLISECONDS[unit];
  const date = new Date(instantOf(text));
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() - length * (unit === 'years' ? 12 : 1));
  return date.getUTCDate() === day ? date.getTime() : Date.UTC(date.getUTCFullYear(), date.getUTCMonth()) - 1;
}

function simply({ function: fn, column, offset = 1, span, take = column, ties }, rows, at) {
  const { t } = rows[at];
  if (fn === 'row-number') return at + 1;
  if (fn === 'rank') return rows.findIndex((row) => row.t === t) + 1;
  if (fn === 'dense-rank') return new Set(rows.slice(0, at + 1).map((row) => row.t)).size;
  if (fn === 'lag' || fn === 'lead') return rows[fn === 'lag' ? at - offset : at + offset]?.[column];
  const start = span && span.unit !== 'rows' && t !== null ? before(t, span) : Infinity;
  const isInSpan = (row, index) =>
    !span || (span.unit === 'rows' ? index > at - span.length : row.t !== null && instantOf(row.t) > start);
  const seen = rows.slice(0, at + 1).filter((row, index) => isInSpan(row, index) && row[column] !== null);
  if (fn === 'count') return seen.length;
  if (seen.length === 0) return null;
  const values = seen.map((row) => row[column]);
  const sum = values.reduce((total, value) => total + value);
  if (fn === 'sum' || fn === 'avg') return fn === 'sum' ? sum : sum / seen.length;
  const chosen = fn === 'min' || fn === 'max' ? seen.filter((row) => row[column] === Math[fn](...values)) : seen;
  return chosen.at(fn === 'last' || ties === 'last' ? -1 : 0)[take];
}

function draw(seed) {
  const { below, pick, chance } = randomSource(seed);
  const type = seed % 2 === 0 ? 'date' : 'timestamp';
  // Times crowd around the ends of months, in and out of leap years.
  function time() {
    const day = Date.UTC(pick([2015, 2016]), below(4), pick([0, 1]) - below(3));
    const text = new Date(day + pick([0, 500, 30_000, 0.5 * HOUR, HOUR, 23 * HOUR])).toISOString();
    return type === 'date' ? text.slice(0, 10) : text.replace('T', ' ').replace(/\.?0*Z$/, '');
  }
  const rows = Array.from({ length: 150 }, (_unused, id) => ({
    id,
    k: pick([null, 1, 2, 2]),
    t: chance(4) ? null : time(),
    n: chance(25) ? null : below(9) - 3,
    x: below(40) / 4,
  }));
  const units = [
    'rows',
    'rows',
    'days',
    'weeks',
    'months',
    'years',
    ...(type === 'date' ? [] : Object.keys(MILLISECONDS)),
  ];
  const span = () => (chance(15) ? undefined : { length: pick([1, 1, 2, 3, 12, 25, 30]), unit: pick(units) });
  const column = () => pick(['n', 'x']);
  const taken = () => pick([undefined, 'id', 't']);
  const values = [
    ...['row-number', 'rank', 'dense-rank'].map((fn) => ({ function: fn })),
    ...['lag', 'lead', 'lead'].map((fn) => ({ function: fn, column: 'n', offset: pick([undefined, 2, 20]) })),
    { function: 'count', span: span() },
    ...['count', 'sum', 'sum', 'avg'].map((fn) => ({ function: fn, column: column(), span: span() })),
    ...['first', 'last'].map((fn) => ({ function: fn, column: 'n', span: span(), take: taken() })),
    ...['min', 'max', 'min', 'max'].map((fn) => ({
      function: fn,
      column: column(),
      span: span(),
      take: taken(),
      ties: pick([undefined, 'last']),
    })),
  ].map((value, at) => ({ name: `v${at}`, ...value }));
  return { type, rows, values, keys: chance(20) ? [] : ['k'], nulls: pick(['first', 'last']) };
}

test.for(Array.from({ length: 12 * ROUNDS }, (_unused, seed) => seed))('random window %i', async (seed) => {
  const { type, rows, values, keys, nulls } = draw(seed);
  const timeOf = ({ t }) => (t === null ? (nulls === 'first' ? 0 : 1e15) : instantOf(t));
  const groups = keys.length > 0 ? [null, 1, 2].map((key) => rows.filter(({ k }) => k === key)) : [rows];
  const expected = groups
    .map((group) => group.toSorted((a, b) => timeOf(a) - timeOf(b)))
    .flatMap((group) =>
      group.map((row, at) => ({
        ...row,
        n: simply({ function: 'last', column: 'n' }, group, at),
        ...Object.fromEntries(values.map((value) => [value.name, simply(value, group, at)])),
      })),
    );
  const step = { component: 'window', keys, orderBy: [{ column: 't', nulls }], values, carryForward: ['n'] };
  const drawn = through(['id int', 'k int?', `t ${type}?`, 'n int?', 'x double'], step);
  const written = await writtenEveryWay(drawn, { 'in.csv': csvOf(rows) });
  expect(written['out.csv'].split('\n')).toEqual(csvOf(expected).split('\n'));
});

describe('a window', () => {
  const over = (spec, value, more = {}, job = {}) =>
    through([spec], { component: 'window', values: [{ name: 'v', ...value }], ...more }, job);
  const filesOf = (values) => ({ 'in.csv': ['n', ...values] });
  const rows = (length) => ({ length, unit: 'rows' });
  async function resultsOf(drawn, values) {
    const [, ...lines] = (await writtenEveryWay(drawn, filesOf(values)))['out.csv'].trim().split('\n');
    return lines.map((line) => line.split(',')[1]);
  }

  test('keeps no trace of a double that has left the span', async () => {
    const drawn = over('n double', { function: 'sum', column: 'n', span: rows(2) });
    expect((await resultsOf(drawn, ['1e20', 'NaN', '0.5', '0.25', '1'])).slice(3)).toEqual(['0.75', '1.25']);
  });

  test('sums wide numbers exactly', async () => {
    const drawn = over('n decimal(30,1)', { function: 'sum', column: 'n', span: rows(2) });
    const sums = await resultsOf(drawn, ['90071992547409931.1', '0.1', '0.2']);
    expect(sums).toEqual(['90071992547409931.1', '90071992547409931.2', '0.3']);
  });

  test.for([
    [undefined, ['0.1', '0.15', '0.2', '33333333333333332']],
    ['decimal(20,2)', ['0.10', '0.15', '0.20', '33333333333333333.50']],
  ])('averages exact numbers before it rounds them to %s', async ([type, expected]) => {
    const drawn = over('n decimal(20,1)', { function: 'avg', column: 'n', span: rows(3), type });
    expect(await resultsOf(drawn, ['0.1', '0.2', '0.3', '100000000000000000'])).toEqual(expected);
  });

  test.for(['days', 'years'])('may have a span of %s that starts before the year 1', async (unit) => {
    const drawn = over(
      'n date',
      { function: 'count', span: { length: 2 ** 50, unit } },
      { orderBy: [{ column: 'n' }] },
    );
    expect(await resultsOf(drawn, ['0001-01-01', '0001-01-02', '9999-12-31'])).toEqual(['1', '2', '3']);
  });

  test('names the value and the row at which a sum does not fit', async () => {
    expect(
      await failureOf(over('n int', { function: 'sum', column: 'n' }), filesOf(['9223372036854775807', '1'])),
    ).toBe('step: v: 9223372036854775808 does not fit an int. The row has n = 1.');
  });

  test('verifies its order even where the job says to trust it', async () => {
    const drawn = over('n int', { function: 'rank' }, { orderBy: [{ column: 'n' }] }, { parallel: { sorts: 'trust' } });
    expect(await failureOf(drawn, filesOf(['2', '1']))).toContain('the link a is not sorted on n');
  });

  const rising = filesOf(Array.from({ length: 34 }, (_unused, at) => `${at + 10}`.padEnd(530_000, 'x')));

  test('says so if what it must hold does not fit', async () => {
    expect(await failureOf(over('n string', { function: 'lead', column: 'n', offset: 100 }), rising, 1)).toContain(
      'step: lead: the rows that it must hold do not fit in 32 MB. Shorten the span or the offset',
    );
  });
});

test('a sliding maximum compares each row about twice, and holds only those that can still win', () => {
  let [comparisons, room] = [0, 0];
  const highest = new Chosen(
    (later, earlier) => ++comparisons > 0 && later > earlier,
    (held) => (room = 2 * held.length),
  );
  for (let row = 0; row < 10_000; row++) {
    highest.expire(row - 5000);
    highest.add(row - 2 * (row % 20), row, row);
  }
  expect(highest.result()).toBe(9980);
  expect(comparisons).toBeLessThan(20_000);
  expect(room).toBe(32);
});
