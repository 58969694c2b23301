import { fails, gives, refused, type Cases } from '../../support/compact-case.ts';
import { columns, job, read, through } from '../../support/job-parts.ts';

const source = (make: object, rest: object = {}) => job({ make }, { a: 'make > out.csv' }, rest);
const withPort = (specs: string[], step: object, port: string, rest: object = {}) =>
  job(
    { load: read('in.csv', ...specs), step },
    { a: 'load > step', b: 'step > out.csv', c: `step.${port} > other.csv` },
    rest,
  );
const variable = (type: string, value: string) => ({ context: { given: { type, value } } });
const NUMBERS = { 'in.csv': ['n', '1', '2', '3', '4', '5', '6'] };

const fixedRows: Cases = {
  'gives typed cells, nulls and variables': gives(
    source(
      {
        component: 'fixed-rows',
        columns: columns('id int', 'price decimal(6,2)?', 'day date', '__proto__ string?'),
        rows: [
          ['9007199254740993', 19.9, '${given}', 'since ${given}'],
          [2, null, '2024-02-29', '`*/"\n'],
        ],
      },
      variable('date', '2024-01-31'),
    ),
    {},
    {
      'out.csv': [
        'id,price,day,__proto__',
        '9007199254740993,19.90,2024-01-31,since 2024-01-31',
        '2,,2024-02-29,"`*/""\n"',
      ],
    },
  ),
  'refuses a bad cell': refused(
    source({ component: 'fixed-rows', columns: columns('day date'), rows: [['2023-02-29']] }),
    'invalid-setting',
    '`rows[0][0]` has a bad value: "2023-02-29" is not a date',
  ),
};

const generateRows: Cases = {
  'gives the rows of its seed, in every release': gives(
    source(
      {
        component: 'generate-rows',
        count: '${given}',
        seed: 7,
        columns: [
          { name: 'id', type: 'int', generator: 'sequence', start: 10, step: 5 },
          { name: 'price', type: 'decimal(6,2)', generator: 'random', min: 1, max: '${given}' },
          { name: 'wide', type: 'int', generator: 'random', min: 0, max: '9223372036854775807' },
          { name: 'share', type: 'double', generator: 'random', min: 0, max: 1 },
          { name: 'day', type: 'date', generator: 'random', min: '2024-01-01', max: '2024-12-31', nullPercent: 50 },
          { name: 'size', type: 'string', generator: 'pick', values: ['S', 'M', 'L'], weights: [1, 2, 1] },
          { name: 'code', type: 'string', generator: 'pattern', pattern: '[A-Z]{2,3}-###' },
          { name: 'key', type: 'string', generator: 'uuid' },
        ],
      },
      variable('int', '3'),
    ),
    {},
    {
      'out.csv': [
        'id,price,wide,share,day,size,code,key',
        '10,1.65,1973908167849233363,0.14511131824766044,2024-09-07,L,LJZ-001,8001c976-5f69-4398-9976-ffa1d0108cb8',
        '15,1.63,2605251624585710223,0.7207290634693405,,M,AZ-002,b7ff8210-ff91-4c10-ae33-7bd1002cbfd9',
        '20,2.24,1632763267659069058,0.577311309482361,2024-11-12,M,PY-003,415c9678-f0b7-4784-974d-7ab7878c39c0',
      ],
    },
  ),
};

const select: Cases = {
  'renames and converts, and rejects what does not convert': gives(
    withPort(
      ['id string', 'born string?', 'note string?'],
      {
        component: 'select',
        columns: [
          { column: 'born', name: 'day', type: 'date', format: 'dd.MM.yyyy', ifNull: '${given}' },
          { column: 'id', type: 'int' },
        ],
      },
      'reject',
      variable('date', '1900-01-01'),
    ),
    { 'in.csv': ['id,born,note', '007,31.01.2024,a', '8,,b', 'x,1.2.2024,c'] },
    {
      'out.csv': ['day,id', '2024-01-31,7', '1900-01-01,8'],
      'other.csv': ['id,born,note,error', 'x,1.2.2024,c,"id: ""x"" is not a number"'],
    },
  ),
  'only copies where nothing is converted': gives(
    through(['a int', 'b b int', 'c int'], {
      component: 'select',
      columns: [{ column: 'b b', name: 'b' }],
      drop: ['a'],
    }),
    { 'in.csv': ['a,b b,c', '1,2,3'] },
    { 'out.csv': ['b,c', '2,3'] },
  ),
};

const limit: Cases = {
  'passes a range, and the rest apart': gives(
    withPort(['n int'], { component: 'limit', offset: 1, count: '${given}' }, 'rest', variable('int', '2')),
    NUMBERS,
    { 'out.csv': ['n', '2', '3'], 'other.csv': ['n', '1', '4', '5', '6'] },
  ),
  'fails if its variable is no count': fails(
    through(['n int'], { component: 'limit', count: '${given}', from: 'end' }, variable('int', '-1')),
    NUMBERS,
    ['step: `count` must be a whole number of 0 or more, but its variable is "-1".'],
  ),
};

const sample: Cases = {
  'chooses the rows of its seed, in every release': gives(
    job(
      {
        load: read('in.csv', 'n int'),
        share: { component: 'sample', percent: 50 },
        keyed: { component: 'sample', percent: 50, keys: ['n'] },
        some: { component: 'sample', count: 2 },
        nth: { component: 'sample', every: 3 },
      },
      Object.fromEntries(
        ['share', 'keyed', 'some', 'nth'].flatMap((node) => [
          [`${node}In`, `load > ${node}`],
          [`${node}Out`, `${node} > ${node}.csv`],
        ]),
      ),
    ),
    NUMBERS,
    {
      'share.csv': ['n', '4', '6'],
      'keyed.csv': ['n', '1', '2', '3', '4', '6'],
      'some.csv': ['n', '1', '5'],
      'nth.csv': ['n', '3', '6'],
    },
  ),
};

const numberRows: Cases = {
  'numbers all rows, and the rows of each key': gives(
    job(
      {
        load: read('in.csv', 'k string?'),
        all: { component: 'number-rows', name: 'id', place: 'first', start: '${given}' },
        hashed: { component: 'number-rows', name: 'turn', keys: ['k'] },
        sorted: { component: 'number-rows', name: 'down', keys: ['k'], start: 0, step: -5, method: 'sorted' },
      },
      { a: 'load > all', b: 'all > hashed', c: 'hashed > sorted', d: 'sorted > out.csv' },
      variable('int', '9007199254740991'),
    ),
    { 'in.csv': ['k', 'y', 'x', 'y'] },
    { 'out.csv': ['id,k,turn,down', '9007199254740992,x,1,0', '9007199254740991,y,1,0', '9007199254740993,y,2,-5'] },
  ),
};

const replace: Cases = {
  'applies its rules in turn, and rejects what no longer fits': gives(
    withPort(
      ['s string(6)', 'n int'],
      {
        component: 'replace',
        rules: [
          { column: 's', find: 'st', with: '${given}', match: 'word', ignoreCase: true },
          { column: 's', find: '(\\d)-(\\d)', with: '$2$1', regex: true },
          { column: 'n', find: '-999', match: 'whole', toNull: true },
        ],
      },
      'reject',
      variable('string', '$&way'),
    ),
    { 'in.csv': ['s,n', 'St,-999', 'st1-2,-9990', 'A st,1'] },
    {
      'out.csv': ['s,n', '$&way,', 'st21,-9990'],
      'other.csv': ['s,n,error', 'A st,1,"s: ""A $&way"" has 7 characters, too many for string(6)"'],
    },
  ),
};

export const rowComponents = {
  'fixed-rows': fixedRows,
  'generate-rows': generateRows,
  select,
  limit,
  sample,
  'number-rows': numberRows,
  replace,
};
