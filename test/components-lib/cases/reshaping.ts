// One or two whole runs of each. `test/components-lib/reshape/` has the details.

import { fails, gives, type Cases } from '../../support/compact-case.ts';
import { columns, job, read, through } from '../../support/job-parts.ts';

const withRejects = (specs: string[], step: object) =>
  job({ load: read('in.csv', ...specs), step }, { a: 'load > step', b: 'step > out.csv', c: 'step.reject > bad.csv' });

const SALES = ['shop string', 'quarter string', 'total decimal(5,2)'];
const PIVOT = {
  component: 'pivot',
  groupBy: ['shop'],
  on: 'quarter',
  column: 'total',
  columns: [{ name: 'Q1' }, { name: 'Q2' }],
};

export const reshaping: Record<string, Cases> = {
  'split-to-rows': {
    'gives the pieces in order, and rejects a row whole': gives(
      withRejects(['id int', 'ns string'], {
        component: 'split-to-rows',
        column: 'ns',
        by: 'delimiter',
        delimiter: '|',
        columns: columns('n int'),
        numberColumn: 'at',
      }),
      { 'in.csv': ['id,ns', '1,9|8|7', '2,6|x', '3,5', '4,4|3'] },
      {
        'out.csv': ['id,n,at', '1,9,1', '1,8,2', '1,7,3', '3,5,1', '4,4,1', '4,3,2'],
        'bad.csv': ['id,ns,error', '2,6|x,"splitting ns: piece 2: column n: ""x"" is not a number"'],
      },
    ),
  },
  'split-to-columns': {
    'keeps the digits of long JSON numbers, and tells of a path that no row has': gives(
      through(['body json'], {
        component: 'split-to-columns',
        column: 'body',
        by: 'json',
        columns: [{ name: 'id', type: 'int', from: 'user.id' }, ...columns('nmae string?')],
      }),
      { 'in.csv': ['body', '"{""user"":{""id"":9007199254740993},""name"":""x""}"'] },
      { 'out.csv': ['id,nmae', '9007199254740993,'] },
      { stderr: ['no record has `nmae`', 'The nearest is `name`'] },
    ),
  },
  'combine-rows': {
    'fails when a value holds the delimiter': fails(
      through(['k int', 's string'], {
        component: 'combine-rows',
        groupBy: ['k'],
        values: [{ name: 's', column: 's' }],
        by: 'delimiter',
      }),
      { 'in.csv': ['k,s', '1,a', '1,"b,c"'] },
      ['step: column s: "b,c" holds the delimiter ",". Set "quote"', 'k = 1'],
    ),
  },
  'combine-columns': {
    'pads to positions': gives(
      through(['code string', 'n int'], {
        component: 'combine-columns',
        name: 'line',
        by: 'positions',
        fields: [
          { column: 'code', width: 3 },
          { column: 'n', width: 4, align: 'zeros' },
        ],
      }),
      { 'in.csv': ['code,n', 'é,-7', 'abc,12'] },
      { 'out.csv': ['line', 'é  -007', 'abc0012'] },
    ),
  },
  pivot: {
    'sums what collides, and rejects a value that has no column': gives(
      withRejects(SALES, { ...PIVOT, function: 'sum' }),
      { 'in.csv': ['shop,quarter,total', 'b,Q1,1.10', 'a,Q2,5', 'b,Q1,2.20', 'c,Q5,1'] },
      {
        'out.csv': ['shop,Q1,Q2', 'a,,5.00', 'b,3.30,'],
        'bad.csv': [
          'shop,quarter,total,error',
          'c,Q5,1.00,"column quarter: ""Q5"" has no column. Add it to ""columns"", or set ""otherColumn"" or ""ifOther"""',
        ],
      },
    ),
  },
  unpivot: {
    'gives a row for each column': gives(
      through(['shop string', 'Q1 int?', 'Q2 decimal(3,1)'], {
        component: 'unpivot',
        columns: [{ column: 'Q1' }, { column: 'Q2', label: 'second' }],
        nameColumn: 'quarter',
        valueColumn: 'total',
      }),
      { 'in.csv': ['shop,Q1,Q2', 'b,1,2.5', 'a,,3'] },
      { 'out.csv': ['shop,quarter,total', 'b,Q1,1.0', 'b,second,2.5', 'a,Q1,', 'a,second,3.0'] },
    ),
  },
};
