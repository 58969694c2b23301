import { describe, expect, it } from 'vitest';
import { columns } from '../../support/job-parts.ts';
import { columnsOf, faultsOf, runStep } from './run-step.ts';

const LONG = ['shop string', 'year int?', 'n int?'];
const YEARS = [{ name: '2023' }, { name: 'now', from: '2024' }];
const pivot = (settings = {}) => ({
  component: 'pivot',
  groupBy: ['shop'],
  on: 'year',
  column: 'n',
  columns: YEARS,
  ...settings,
});
const unpivot = (names: string[], settings = {}) => ({
  component: 'unpivot',
  columns: names.map((column) => ({ column })),
  nameColumn: 'name',
  valueColumn: 'value',
  ...settings,
});

describe('pivot', () => {
  const ROWS = [
    ['b', 2024, 4],
    ['a', 2023, 9],
    ['b', 2024, null],
    ['b', 2024, 1],
  ];

  it.each([
    [
      { function: 'last' },
      [
        ['a', 9, null],
        ['b', null, 1],
      ],
    ],
    [
      { function: 'avg', type: 'decimal(3,1)' },
      [
        ['a', 9, null],
        ['b', null, 2.5],
      ],
    ],
    [
      { function: 'count' },
      [
        ['a', 1, 0],
        ['b', 0, 2],
      ],
    ],
    [{ function: 'count', column: undefined, groupBy: [] }, [[1, 3]]],
  ])('aggregates the values of one place: %j', async (settings, expected) => {
    expect((await runStep(LONG, pivot(settings), ROWS, false)).rows).toEqual(expected);
  });

  it('fails on a second value unless it has a function', async () => {
    expect((await runStep(LONG, pivot(), ROWS.slice(0, 3))).rows).toEqual([
      ['a', 9, null],
      ['b', null, 4],
    ]);
    expect((await runStep(LONG, pivot(), ROWS)).failure).toBe(
      'step: now, shop = "b": 2 rows have a value for it. Choose a "function", or group by more columns.',
    );
  });

  it('fails on other values and null, unless they are dropped or have a column', async () => {
    const run = (settings) =>
      runStep(
        LONG,
        pivot(settings),
        [
          ['a', 2023, 1],
          ['a', 1999, 2],
          ['c', null, 3],
        ],
        false,
      );
    expect((await run({})).failure).toContain('step: column year: 1999 has no column');
    expect((await run({ ifOther: 'drop' })).rows).toEqual([['a', 1, null]]);
    expect((await run({ otherColumn: 'rest' })).rows).toEqual([
      ['a', 1, null, 2],
      ['c', null, null, 3],
    ]);
  });
});

describe('unpivot', () => {
  it('is undone by a pivot', async () => {
    const rows = Array.from({ length: 1200 }, (_, at) => [at, at % 3 === 0 ? null : `x${at}`, `y${at}`]);
    const back = pivot({
      groupBy: ['id'],
      on: 'name',
      column: 'value',
      columns: [{ name: 'x' }, { name: '__proto__' }],
    });
    const steps = [unpivot(['x', '__proto__'], { skipNulls: true }), back];
    expect((await runStep(['id int', 'x string?', '__proto__ string'], steps, rows, false)).rows).toEqual(rows);
  });

  it('makes text of different types', async () => {
    const step = unpivot(['n', 'ok'], { asText: true });
    const { rows } = await runStep(['n decimal(3,2)', 'ok boolean?'], step, [[1.5, null]], false);
    expect(rows).toEqual([
      ['n', '1.50'],
      ['ok', null],
    ]);
  });

  it('fails on a value that 38 digits cannot hold beside the decimals of another column', async () => {
    const { failure } = await runStep(['n int', 'd decimal(38,38)'], unpivot(['n', 'd']), [[5, 0]], false);
    expect(failure).toBe('step: n: 5 does not fit decimal(38,38).');
  });

  it('widens the values, which are not nullable once nulls are skipped', () => {
    const specs = ['a int?', 'id int', 'b decimal(3,2)'];
    expect(columnsOf(specs, unpivot(['a', 'b'], { skipNulls: true }))).toEqual(
      columns('name string', 'value decimal(21,2)', 'id int'),
    );
  });
});

it.each([
  [pivot({ columns: [{ name: 'x' }] }), 'must be a value of `year`, but "x" is not a number'],
  [pivot({ columns: [{ name: '1' }, { name: '01' }] }), 'is the value of `1` already'],
  [pivot({ groupBy: ['year'] }), 'is in `groupBy` too'],
  [pivot({ column: undefined }), '`column` is missing'],
  [pivot({ column: 'shop', function: 'sum' }), 'sum needs a number'],
  [pivot({ otherColumn: 'shop' }), 'which the rows have already'],
  [unpivot(['shop', 'n']), 'Convert one in a map, or set `asText`'],
  [unpivot(['n'], { nameColumn: 'year' }), 'which the rows have already'],
])('the check refuses settings that cannot work: %#', (step, fault) => {
  expect(faultsOf(LONG, step)).toContain(fault);
});
