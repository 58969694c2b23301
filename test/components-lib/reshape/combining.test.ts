import { describe, expect, it } from 'vitest';
import { columns } from '../../support/job-parts.ts';
import { columnsOf, faultsOf, runStep } from './run-step.ts';

const SPECS = ['k int?', 's string?'];
const ofRows = (settings) => ({
  component: 'combine-rows',
  groupBy: ['k'],
  values: [{ name: 's', column: 's' }],
  by: 'delimiter',
  ...settings,
});
const ofColumns = (settings) => ({ component: 'combine-columns', name: 'all', by: 'json', ...settings });

describe('combine-rows', () => {
  const ROWS = [
    [2, 'b'],
    [1, null],
    [2, 'a'],
    [null, 'n'],
    [2, null],
    [2, 'b'],
  ];

  it.each([
    [
      {},
      [
        [null, 'n'],
        [1, ''],
        [2, 'b,a,,b'],
      ],
    ],
    [
      { skipNulls: true, distinct: true, delimiter: '; ' },
      [
        [null, 'n'],
        [1, null],
        [2, 'b; a'],
      ],
    ],
    [
      { by: 'json' },
      [
        [null, ['n']],
        [1, [null]],
        [2, ['b', 'a', null, 'b']],
      ],
    ],
    [
      { by: 'json', skipNulls: true },
      [
        [null, ['n']],
        [1, []],
        [2, ['b', 'a', 'b']],
      ],
    ],
    [{ groupBy: [] }, [['b,,a,n,,b']]],
  ])('lists values in the order of their rows, and groups in key order: %j', async (settings, expected) => {
    expect((await runStep(SPECS, ofRows(settings), ROWS, false)).rows).toEqual(expected);
  });

  it('gives no row for no rows', async () => {
    expect(await runStep(SPECS, ofRows({ groupBy: [] }), [])).toEqual({ rows: [], errors: [] });
  });

  it('leaves a rejected row out of all its lists', async () => {
    const step = ofRows({
      groupBy: [],
      values: [
        { name: 'ks', column: 'k' },
        { name: 's', column: 's' },
      ],
    });
    expect(
      await runStep(SPECS, step, [
        [1, 'a'],
        [2, 'b,c'],
        [3, ''],
        [4, 'd'],
      ]),
    ).toEqual({
      rows: [['1,4', 'a,d']],
      errors: [
        'column s: "b,c" holds the delimiter ",". Set "quote"',
        'column s: "" is empty, and could not be told from null. Set "quote"',
      ],
    });
  });

  it.each([{ by: 'delimiter', quote: '"' }, { by: 'json' }])('is undone by a split: %j', async (way) => {
    const rows = Array.from({ length: 1500 }, (_, at) => [
      (at * 7) % 400,
      [null, '', '"', `a,${at}`, ' ', 'é'][at % 6],
    ]);
    const split = {
      component: 'split-to-rows',
      column: 's',
      ...way,
      columns: [{ ...columns('s string?')[0], from: '@' }],
    };
    const sorted = rows.toSorted(([a], [b]) => a - b);
    expect((await runStep(SPECS, [ofRows(way), split], rows)).rows).toEqual(sorted);
  });

  it('is nullable only where all values may be skipped', () => {
    expect(columnsOf(SPECS, ofRows({}))).toEqual(columns('k int?', 's string'));
    expect(columnsOf(SPECS, ofRows({ skipNulls: true }))).toEqual(columns(...SPECS));
  });
});

describe('combine-columns', () => {
  it('nests JSON by the paths of keys, and can leave out nulls', async () => {
    const fields = [{ column: 's', key: 'at.city' }, { column: 'a.b' }, { column: 'k', key: 'at.zip' }];
    const run = async (omitNulls) =>
      (
        await runStep([...SPECS, 'a.b json'], ofColumns({ fields, omitNulls }), [
          [1, 'x', [2]],
          [null, null, 3],
        ])
      ).rows;
    const full = [{ at: { city: 'x', zip: 1 }, 'a.b': [2] }];
    expect(await run(false)).toEqual([full, [{ at: { city: null, zip: null }, 'a.b': 3 }]]);
    expect(await run(true)).toEqual([full, [{ 'a.b': 3 }]]);
  });

  it('never cuts a value to its width', async () => {
    const step = ofColumns({ by: 'positions', fields: [{ column: 's', width: 2 }], keepSource: true });
    expect(
      await runStep(SPECS, step, [
        [1, 'abc'],
        [2, '😀'],
      ]),
    ).toEqual({
      rows: [[2, '😀', '😀 ']],
      errors: ['column s: "abc" does not fit a width of 2'],
    });
  });
});

it.each([
  [ofRows({ values: [{ name: 'k', column: 's' }] }), 'which the rows have already'],
  [ofRows({ by: 'json', quote: '"' }), '`quote` is for `delimiter`'],
  [ofColumns({ fields: [{ column: 's' }, { column: 'k', key: 's.k' }] }), '`fields[1].key` uses `s`'],
  [ofColumns({ fields: [{ column: 'k', key: 's.k' }, { column: 's' }] }), '`fields[1].key` uses `s`'],
  [ofColumns({ fields: [{ column: 's', key: 'a[0]' }] }), 'is no path of keys'],
  [ofColumns({ fields: [{ column: 's' }], by: 'positions' }), '`fields[0].width` is missing'],
])('the check refuses settings that cannot work: %#', (step, fault) => {
  expect(faultsOf(SPECS, step)).toContain(fault);
});
