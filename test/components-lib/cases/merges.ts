import { fails, gives, refused, type Cases } from '../../support/compact-case.ts';
import { job, read } from '../../support/job-parts.ts';

/** l.csv and r.csv go into the two ports of a node. */
function merged(step: object, left: string[], right: string[], ports = ['left', 'right']) {
  return job(
    { readL: read('l.csv', ...left), readR: read('r.csv', ...right), step },
    { l: `readL > step.${ports[0]}`, r: `readR > step.${ports[1]}`, b: 'step > out.csv' },
  );
}

export const joined = (settings: object, left = ['k int?', 'v string'], right = ['k int?', 'v string']) =>
  merged({ component: 'join', keys: ['k'], ...settings }, left, right);
export const united = (left: string[], right: string[]) => merged({ component: 'union' }, left, right, ['in', 'in']);
export const captured = (settings: object, before: string[], after = before) =>
  merged({ component: 'change-capture', keys: ['k'], ...settings }, before, after, ['before', 'after']);

const SIDES = { 'l.csv': ['k,v', '10,a', '2,b', ',c', '10,d'], 'r.csv': ['k,v', '10,w', '3,x', '10,y', ',z'] };
const PAIRS = ['10,a,w', '10,a,y', '10,d,w', '10,d,y'];

export const join: Cases = {
  'inner pairs ties in left then right order, and null matches nothing': gives(joined({}), SIDES, {
    'out.csv': ['k,v,r_v', ...PAIRS],
  }),
  'left keeps the left rows, null keys first': gives(joined({ kind: 'left' }), SIDES, {
    'out.csv': ['k,v,r_v', ',c,', '2,b,', ...PAIRS],
  }),
  "right keeps the right rows, with their keys in the left's column": gives(joined({ kind: 'right' }), SIDES, {
    'out.csv': ['k,v,r_v', ',,z', '3,,x', ...PAIRS],
  }),
  'full keeps both, and the left comes first among null keys': gives(joined({ kind: 'full' }), SIDES, {
    'out.csv': ['k,v,r_v', ',c,', ',,z', '2,b,', '3,,x', ...PAIRS],
  }),
  'a side may be empty': gives(
    joined({ kind: 'full' }),
    { 'l.csv': ['k,v'], 'r.csv': ['k,v', '1,x'] },
    { 'out.csv': ['k,v,r_v', '1,,x'] },
  ),
  'keys may differ in name and in exact type, and come in their listed order': gives(
    joined(
      { kind: 'full', keys: [{ left: 'n', right: 'm' }, 's'] },
      ['s string', 'n int'],
      ['m decimal(20,1)', 's string', 'n string'],
    ),
    {
      'l.csv': ['s,n', 'a,9007199254740993', 'b,-2', 'a,-2'],
      'r.csv': ['m,s,n', '-2.0,b,x', '-2.5,z,y', '9007199254740993.0,a,z'],
    },
    { 'out.csv': ['s,n,r_n', 'z,-2.5,y', 'a,-2.0,', 'b,-2.0,x', 'a,9007199254740993.0,z'] },
  ),
  'keys of different kinds are refused': refused(joined({}, ['k int'], ['k string']), 'invalid-setting', '`l.k` (int)'),
  'a date is no key for a timestamp': refused(joined({}, ['k date'], ['k timestamp']), 'invalid-setting', 'timestamp'),
  'a pair of keys has only a left and a right': refused(
    joined({ keys: [{ column: 'k' }] }),
    'invalid-job',
    'Use `left` or `right`.',
  ),
  'a key is a column of both sides': refused(joined({}, ['k int'], ['id int']), 'unknown-column', 'the link `r`'),
  'a renamed column cannot take a name that is in use': refused(
    joined({}, ['k int', 'v int', 'r_v int']),
    'invalid-setting',
    '`r_v`',
  ),
};

export const union: Cases = {
  'widens exact numbers, and keeps null apart from the empty text': gives(
    united(['n int', 's string'], ['s string(3)?', 'n decimal(4,2)']),
    { 'l.csv': ['n,s', '9223372036854775807,'], 'r.csv': ['s,n', ',0.5'] },
    { 'out.csv': ['n,s', '9223372036854775807.00,""', '0.50,'] },
  ),
  'fails on a value that 38 digits cannot widen': fails(
    united(['n decimal(38,0)'], ['n decimal(38,37)']),
    { 'l.csv': ['n', '10'], 'r.csv': ['n', '1'] },
    ['step', 'n: 10 does not fit'],
  ),
  'refuses a column that one link lacks': refused(united(['n int'], ['n int', 'm int']), 'invalid-setting', '`m`'),
  'refuses a double with an int': refused(united(['n int'], ['n double']), 'invalid-setting', '`r.n` (double)'),
};

export const changeCapture: Cases = {
  'null equals null, in keys and in values, and differs from the empty text': gives(
    captured({ keepCopies: true }, ['k int?', 'v string?']),
    { 'l.csv': ['k,v', '3,gone', ',a', '1,', '2,'], 'r.csv': ['k,v', '2,""', '1,', ',a', '4,new'] },
    { 'out.csv': ['k,v,change_code', ',a,0', '1,,0', '2,"",3', '3,gone,2', '4,new,1'] },
  ),
  "compares by value, and gives the after link's columns": gives(
    captured({}, ['k int', 'n int', 'b bytes'], ['b bytes', 'n decimal(5,2)', 'k int']),
    { 'l.csv': ['k,n,b', '1,2,AQI=', '2,2,AQI=', '3,7,AQI='], 'r.csv': ['b,n,k', 'AQI=,2.00,1', 'AQM=,2.00,2'] },
    { 'out.csv': ['b,n,k,change_code', 'AQM=,2.00,2,3', 'AQI=,7.00,3,2'] },
  ),
  'a key repeated before fails the job': fails(
    captured({}, ['k int']),
    { 'l.csv': ['k', '41', '41'], 'r.csv': ['k'] },
    ['step', '41'],
  ),
  'a key repeated after fails the job': fails(
    captured({}, ['k int']),
    { 'l.csv': ['k', '41'], 'r.csv': ['k', '41', '41'] },
    ['step', '41'],
  ),
  'refuses inputs that have a change_code': refused(
    captured({}, ['k int', 'change_code int']),
    'invalid-setting',
    'change_code',
  ),
};
