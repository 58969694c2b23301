import { fails, gives, refused, type Cases } from '../../support/compact-case.ts';
import { job, read, through } from '../../support/job-parts.ts';

/** Each value is `function column type`, and is named after its function. */
export function aggregated(specs: string[], groupBy: string[], values: string[], method = 'hash') {
  const named = values.map((value) => {
    const [name, column, type] = value.split(' ');
    return { name, function: name, column, type };
  });
  return through(specs, { component: 'aggregate', groupBy, values: named, method });
}

const EVERY_FUNCTION = ['count', 'count-distinct', 'sum', 'avg', 'min', 'max', 'first', 'last'].map((fn) => `${fn} n`);

const everyFunction = (method: string) =>
  gives(
    aggregated(['g string?', 'n decimal(4,1)?'], ['g'], EVERY_FUNCTION, method),
    { 'in.csv': ['g,n', 'b,', 'b,10', ',1', 'b,-2.5', 'a,', 'b,10.0', '"",4', 'b,9', 'b,'] },
    {
      'out.csv': [
        'g,count,count-distinct,sum,avg,min,max,first,last',
        ',1,1,1.0,1,1.0,1.0,1.0,1.0',
        '"",1,1,4.0,4,4.0,4.0,4.0,4.0',
        'a,0,0,,,,,,',
        'b,4,3,26.5,6.625,-2.5,10.0,10.0,9.0',
      ],
    },
  );

const withOptions = (method: string) =>
  gives(
    through(['g string', 's string?', 'x double'], {
      component: 'aggregate',
      groupBy: ['g'],
      method,
      values: [
        { name: 'first', function: 'first', column: 's', keepNulls: true },
        { name: 'last', function: 'last', column: 's', keepNulls: true },
        { name: 'kinds', function: 'count-distinct', column: 's', keepNulls: true },
        { name: 'all', function: 'list', column: 's', separator: '+', nullText: '?' },
        { name: 'each', function: 'list', column: 's', separator: '+', nullText: '?', distinct: true },
        { name: 'sum', function: 'sum', column: 'x', exact: true },
        { name: 'avg', function: 'avg', column: 'x', exact: true },
      ],
    }),
    {
      'in.csv': ['g,s,x', 'a,,0.1', 'a,p,0.2', 'b,q,1e300', 'b,,0.3', 'b,q,-1e300', 'c,?,1', 'c,,Infinity', 'c,,2'],
    },
    {
      'out.csv': [
        'g,first,last,kinds,all,each,sum,avg',
        'a,,p,2,?+p,?+p,0.3,0.15',
        'b,q,q,2,q+?+q,q+?,0.3,0.1',
        'c,?,,2,?+?+?,?+?,Infinity,Infinity',
      ],
    },
  );

export const aggregate: Cases = {
  'by hash, values can keep nulls, be distinct and add doubles exactly': withOptions('hash'),
  'adjacent rows give the same values': withOptions('adjacent'),
  'a key that comes again after another is a new group of adjacent rows': gives(
    aggregated(['g string?', 'n int'], ['g'], ['sum n'], 'adjacent'),
    { 'in.csv': ['g,n', 'b,1', 'b,2', ',4', ',8', 'a,16', 'b,32'] },
    { 'out.csv': ['g,sum', 'b,3', ',12', 'a,16', 'b,32'] },
  ),
  'with skipEmpty, no rows give no row': gives(
    through(['n int'], { component: 'aggregate', values: [{ name: 'rows', function: 'count' }], skipEmpty: true }),
    { 'in.csv': ['n'] },
    { 'out.csv': ['rows'] },
  ),
  'an option must suit its function': refused(
    through(['n int'], {
      component: 'aggregate',
      values: [{ name: 's', function: 'sum', column: 'n', keepNulls: true }],
    }),
    'invalid-setting',
    'has no meaning for sum',
  ),
  'by hash, every function skips nulls, and null is a group': everyFunction('hash'),
  'sorted, it gives the same rows': everyFunction('sorted'),
  'groups come in the order of groupBy, numbers by value': gives(
    aggregated(['s string', 'n int'], ['n', 's'], []),
    { 'in.csv': ['s,n', 'b,10', 'a,10', 'z,9', 'a,-1', 'b,10'] },
    { 'out.csv': ['n,s', '-1,a', '9,z', '10,a', '10,b'] },
  ),
  'groups of no rows give no rows': gives(
    aggregated(['n int'], ['n'], ['count']),
    { 'in.csv': ['n'] },
    { 'out.csv': ['n,count'] },
  ),
  'a sum may pass beyond an int on its way, and an average with a type is exact': gives(
    aggregated(['n int'], [], ['sum n', 'avg n decimal(22,2)', 'max n']),
    { 'in.csv': ['n', '9223372036854775807', '9223372036854775806', '-9223372036854775807'] },
    { 'out.csv': ['sum,avg,max', '9223372036854775806,3074457345618258602.00,9223372036854775807'] },
  ),
  'a sum that does not fit fails the job, and names its group': fails(
    aggregated(['g string', 'n int'], ['g'], ['sum n']),
    { 'in.csv': ['g,n', 'north,9223372036854775807', 'north,1'] },
    ['step', 'sum', 'north', '9223372036854775808'],
  ),
  'min and max order text by code point': gives(
    aggregated(['s string'], [], ['min s', 'max s']),
    { 'in.csv': ['s', 'a', '😀', 'Z', 'ﬀ'] },
    { 'out.csv': ['min,max', 'Z,😀'] },
  ),
  'doubles are summed as doubles': gives(
    aggregated(['x double'], [], ['sum x', 'avg x decimal(3,2)', 'min x']),
    { 'in.csv': ['x', '0.1', '0.2'] },
    { 'out.csv': ['sum,avg,min', '0.30000000000000004,0.15,0.1'] },
  ),
  'text cannot be summed': refused(aggregated(['s string'], [], ['sum s']), 'invalid-setting', 'needs a number'),
  'only count needs no column': refused(aggregated(['n int'], [], ['max']), 'invalid-setting', 'needs a column'),
  'a function must exist': refused(aggregated(['n int'], [], ['mode n']), 'invalid-setting', '`count-distinct`'),
  'a value cannot take the name of a group': refused(
    aggregated(['count int'], ['count'], ['count']),
    'invalid-setting',
    'repeats',
  ),
};

function deduped(settings: object, rows: string[], kept: string[], duplicates: string[]) {
  const step = { component: 'dedupe', keys: ['k'], ...settings };
  return gives(
    job(
      { load: read('in.csv', 'k string?', 'n int'), step },
      { a: 'load > step', b: 'step > out.csv', c: 'step.duplicates > rest.csv' },
    ),
    { 'in.csv': ['k,n', ...rows] },
    { 'out.csv': ['k,n', ...kept], 'rest.csv': ['k,n', ...duplicates] },
  );
}

const MIXED = ['b,1', ',2', 'a,3', 'b,4', '"",5', ',6', 'B,7'];
const SORTED = [',1', ',2', 'a,3', 'b,4', 'b,5', 'b,6'];

export const dedupe: Cases = {
  'case is ignored in the keys that say so': gives(
    through(['a string?', 'b string'], { component: 'dedupe', keys: ['a', 'b'], ignoreCase: ['a'] }),
    { 'in.csv': ['a,b', 'Él,x', 'él,x', 'ÉL,X', ',x', ',x', 'éL,X'] },
    { 'out.csv': ['a,b', 'Él,x', 'ÉL,X', ',x'] },
  ),
  'case can be ignored in the only key': gives(
    through(['a string'], { component: 'dedupe', keys: ['a'], ignoreCase: ['a'], keep: 'last' }),
    { 'in.csv': ['a', 'ab', 'AB', 'c', 'Ab'] },
    { 'out.csv': ['a', 'c', 'Ab'] },
  ),
  'only text has a case': refused(
    through(['n int'], { component: 'dedupe', keys: ['n'], ignoreCase: ['n'] }),
    'invalid-setting',
    'Only text has a case',
  ),
  'keeps the first, and null equals only null': deduped({}, MIXED, ['b,1', ',2', 'a,3', '"",5', 'B,7'], ['b,4', ',6']),
  'keeps the last, in input order': deduped(
    { keep: 'last' },
    MIXED,
    ['a,3', 'b,4', '"",5', ',6', 'B,7'],
    ['b,1', ',2'],
  ),
  'sorted, keeps the first': deduped({ method: 'sorted' }, SORTED, [',1', 'a,3', 'b,4'], [',2', 'b,5', 'b,6']),
  'sorted, keeps the last': deduped(
    { method: 'sorted', keep: 'last' },
    SORTED,
    [',2', 'a,3', 'b,6'],
    [',1', 'b,4', 'b,5'],
  ),
};
