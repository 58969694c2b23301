import { describe, expect, it } from 'vitest';
import { lineageOf } from '../../../codegen/references/lineage.ts';
import { columns } from '../../support/job-parts.ts';
import { columnsOf, faultsOf, runStep, stepJob } from './run-step.ts';

const toColumns = (settings) => ({ component: 'split-to-columns', column: 't', by: 'delimiter', ...settings });
const toRows = (settings) => ({ ...toColumns(settings), component: 'split-to-rows' });

/** Each case is a text, and then its rows or a part of its error. */
async function expectSplit(step, cases: [text: string | null, outcome: unknown[][] | string][]) {
  const texts = cases.map(([text]) => [text]);
  const { rows, errors } = await runStep(['t string?'], step, texts);
  const outcomes = cases.map(([, outcome]) => outcome);
  expect(errors).toEqual(outcomes.filter((one) => typeof one === 'string').map((one) => expect.stringContaining(one)));
  expect(rows).toEqual(outcomes.filter((one) => typeof one !== 'string').flat());
}

describe('split-to-columns', () => {
  const PAIR = columns('s string?', 'n int?');

  it('refuses more and fewer pieces than columns, and gives nulls for null', () =>
    expectSplit(toColumns({ columns: PAIR }), [
      ['a,1', [['a', 1]]],
      [',', [[null, null]]],
      [null, [[null, null]]],
      ['a,1,', '"a,1," has 3 pieces, not 2. If that may be, set "ifMore"'],
      ['a', 'has 1 piece, not 2. If that may be, set "ifFewer"'],
    ]));

  it('can ignore further pieces, and fill in nulls where a column takes them', () =>
    expectSplit(toColumns({ columns: columns('s string', 'u string', 'n int?'), ifMore: 'ignore', ifFewer: 'null' }), [
      [',,1,2', [['', '', 1]]],
      ['a,b', [['a', 'b', null]]],
      ['a', 'column u: the value is missing'],
    ]));

  it('reads quotes, trims around them, and gives the last column the rest', () =>
    expectSplit(toColumns({ columns: columns('s string?', 'u string?'), quote: "'", trim: true, ifMore: 'last' }), [
      [" 'a, ''b''' , '' ", [["a, 'b'", '']]],
      ["a, 'b',c", [['a', "'b',c"]]],
      ["'a,b", 'has no closing quote'],
      ["'a'b,c", 'goes on after its closing quote'],
    ]));

  it('takes no group of a regex-delimiter for a piece', () =>
    expectSplit(toColumns({ by: 'regex-delimiter', regex: '(\\s|AND)+', ignoreCase: true, columns: PAIR }), [
      ['x and  2', [['x', 2]]],
    ]));

  it('finds named groups by name', () =>
    expectSplit(
      toColumns({ by: 'regex', regex: '(?<n>\\d+)?-(?<word>.)', columns: [{ ...PAIR[0], from: 'word' }, PAIR[1]] }),
      [
        ['at 12-😀', [['😀', 12]]],
        ['-x', [['x', null]]],
        ['none', '"none" does not match'],
      ],
    ));

  it('cuts by characters, and refuses text after the last position', () =>
    expectSplit(
      toColumns({
        by: 'positions',
        columns: [
          { name: 's', type: 'string', width: 2 },
          { name: 'price', type: 'decimal(5,2)', nullable: true, start: 4, width: 4, impliedDecimals: 2 },
        ],
      }),
      [
        ['😀 .125-  ', [['😀', -1.25]]],
        ['a', [['a', null]]],
        ['ab 00', 'inside the number'],
        ['ab 0125x', '"x" stands after position 7'],
      ],
    ));

  it('words each JSON error by its own row', () =>
    expectSplit(
      toColumns({
        by: 'json',
        columns: [
          { name: 'id', type: 'int' },
          { ...PAIR[0], from: 'tags[1]' },
        ],
      }),
      [
        ['{"Id":1}', 'the record has no `id`, and the column is not nullable. The nearest is `Id`'],
        ['{"id":"2","tags":["a","b"]}', [[2, 'b']]],
        ['{"idd":3}', 'The nearest is `idd`'],
        ['{"id":4} x', 'at line 1, column 10: expected the end'],
        ['{"id":5,"tags":7}', 'tags is a number, not a list'],
        [' null ', 'the value is missing'],
      ],
    ));

  it('guesses at no text that has two readings, whatever came before', () =>
    expectSplit(toColumns({ delimiter: ';', columns: columns('n decimal(9,3)?', 'day date?') }), [
      ['1,234.5;31 Jan 2024', [[1234.5, '2024-01-31']]],
      ['1.234;N/A', [[1.234, null]]],
      ['1,234;', 'could be 1234 or 1.234. Set "decimalMark"'],
      ['1,5;', 'only if "decimalMark" is ","'],
      ['$5;', 'has a currency'],
      [';31/01/2024', 'Set the column\'s "format", such as "dd/MM/yyyy"'],
    ]));

  it('follows decimalMark, format and nullValues', () =>
    expectSplit(
      toColumns({
        delimiter: ';',
        decimalMark: ',',
        nullValues: ['?'],
        columns: [...columns('n double?'), { name: 'day', type: 'date', format: 'yyyy-dd-MM' }],
      }),
      [
        ['1.234;2024-01-02', [[1234, '2024-02-01']]],
        ['?;2024-31-01', [[null, '2024-01-31']]],
      ],
    ));

  it('fails the job where no reject port is linked', async () => {
    const { failure } = await runStep(['t string'], toColumns({ columns: PAIR }), [['a,b']], false);
    expect(failure).toBe('step: splitting t: column n: "b" is not a number. The row has t = "a,b".');
  });

  it('puts the new columns in the place of the old one, or after it', () => {
    const specs = ['a int', 't string', 'z int'];
    expect(columnsOf(specs, toColumns({ columns: PAIR }))).toEqual(columns('a int', 's string?', 'n int?', 'z int'));
    expect(columnsOf(specs, toColumns({ columns: PAIR, keepSource: true }))).toEqual(
      columns('a int', 't string', 's string?', 'n int?', 'z int'),
    );
  });

  it('traces a new column to the one that was split', () => {
    const job = stepJob(['a int', 't string'], toColumns({ columns: PAIR }));
    expect(lineageOf(job, { link: 'to_save', column: 'n' }).links).toEqual({ to_step: ['t'], to_save: ['n'] });
  });
});

describe('split-to-rows', () => {
  it('keeps empty pieces, and a row that has none', () =>
    expectSplit(toRows({ columns: columns('t string?'), numberColumn: 'at' }), [
      [
        'a,,b',
        [
          ['a', 1],
          [null, 2],
          ['b', 3],
        ],
      ],
      ['', [[null, 1]]],
      [null, [[null, 0]]],
    ]));

  it.each([
    ['null', '"," has no pieces. Make s nullable, or set "ifNone" to "drop"'],
    ['error', '"," has no pieces'],
    ['drop', []],
  ])('with ifNone %s', (ifNone, outcome) =>
    expectSplit(toRows({ columns: columns('s string'), skipEmpty: true, ifNone }), [
      ['a,,b,', [['a'], ['b']]],
      [',', outcome],
    ]),
  );

  it('gives a row for each match', () =>
    expectSplit(toRows({ by: 'regex', regex: '(\\w+)=(\\d*)', columns: columns('k string?', 'n int?') }), [
      [
        'a=1&b=',
        [
          ['a', 1],
          ['b', null],
        ],
      ],
      ['none', [[null, null]]],
    ]));

  it('repeats a layout of positions', () =>
    expectSplit(
      toRows({
        by: 'positions',
        skipEmpty: true,
        columns: [
          { name: 's', type: 'string', width: 1 },
          { name: 'n', type: 'int', width: 2 },
        ],
      }),
      [
        [
          'é01   b22',
          [
            ['é', 1],
            ['b', 22],
          ],
        ],
      ],
    ));

  const LINES = {
    by: 'json',
    path: 'orders[*].lines',
    columns: [{ name: 'id', type: 'int', nullable: true, from: '../id' }, ...columns('sku string?')],
  };

  it('follows a JSON path, with the values around the items', () =>
    expectSplit(toRows(LINES), [
      [
        '{"orders":[{"lines":[{"sku":"a"},{}],"id":1},{"id":2,"lines":[{"sku":"b"}]}]}',
        [
          [1, 'a'],
          [1, null],
          [2, 'b'],
        ],
      ],
      ['{"orders":[]}', [[null, null]]],
      ['{"orders":[{"line":[]}]}', 'The nearest is `orders[*].line`. If that may be, set "pathIsOptional"'],
      ['{"orders":[{"lines":[1]}]}', 'To take the value itself, set "from" to "@"'],
    ]));

  it('can take a path that leads nowhere for no items', () =>
    expectSplit(toRows({ ...LINES, pathIsOptional: true }), [['{"other":1}', [[null, null]]]]));

  it('keeps the order of long lists', () => {
    const numbers = Array.from({ length: 5000 }, (_, at) => at);
    const one = [JSON.stringify(numbers), numbers.map((n) => [n])];
    return expectSplit(toRows({ by: 'json', columns: [{ name: 'n', type: 'int', from: '@' }] }), [
      one,
      ['[7]', [[7]]],
      one,
    ]);
  });
});

const ONE = columns('s string');

it.each([
  [toColumns({ columns: columns('a int') }), '`columns[0].name` is `a`, which the rows have already'],
  [toColumns({ columns: [...ONE, ...ONE] }), '`columns[1].name` repeats'],
  [toColumns({ columns: ONE, regex: 'x' }), '`regex` is for `regex-delimiter` or `regex`, but `by` is `delimiter`'],
  [toColumns({ columns: ONE, quote: ',' }), 'is part of the delimiter'],
  [toColumns({ columns: ONE, by: 'regex' }), '`regex` is missing'],
  [toColumns({ columns: ONE, by: 'regex', regex: '(' }), 'is no regular expression: unterminated group'],
  [toColumns({ columns: ONE, by: 'regex', regex: '(a)(b)' }), 'has 2 groups, but `columns` has 1'],
  [toColumns({ columns: ONE, by: 'regex', regex: '(?<x>a)' }), 'has no such group'],
  [toColumns({ columns: ONE, by: 'positions' }), '`columns[0].width` is missing'],
  [toColumns({ columns: [{ ...ONE[0], format: 'yyyy' }] }), 'is a date pattern'],
  [toRows({ columns: [{ ...ONE[0], from: '../x' }], by: 'json' }), 'goes up further than "path"'],
  [toRows({ columns: columns('s string', 'u string') }), 'a piece is one value'],
  [toRows({ columns: ONE, numberColumn: 's' }), '`numberColumn` repeats'],
])('the check refuses settings that cannot work: %#', (step, fault) => {
  expect(faultsOf(['a int', 't string'], step)).toContain(fault);
});
