import { fails, gives, refused, type Cases } from '../../support/compact-case.ts';
import { job, read, through } from '../../support/job-parts.ts';
import { aggregated } from './groups.ts';
import { joined } from './merges.ts';

const sortedUnion: Cases = {
  'merges in the given order, and ties link by link': gives(
    job(
      {
        north: read('l.csv', 'n int?', 's string'),
        south: read('r.csv', 's string', 'n decimal(3,1)'),
        step: { component: 'union', orderBy: [{ column: 'n', order: 'desc', nulls: 'last' }] },
      },
      { l: 'north > step', r: 'south > step', b: 'step > out.csv' },
    ),
    { 'l.csv': ['n,s', '2,a', ',b', '10,c', '2,d'], 'r.csv': ['s,n', 'x,2.0', 'y,2.5'] },
    { 'out.csv': ['n,s', '10.0,c', '2.5,y', '2.0,a', '2.0,d', '2.0,x', ',b'] },
  ),
};

const SIDES = { 'l.csv': ['k,v', '10,a', '2,b', ',c', '10,d'], 'r.csv': ['k,v', '10,w', '3,x', '10,y', ',z'] };

const semiJoin: Cases = {
  'semi gives each left row with a partner once': gives(joined({ kind: 'semi' }), SIDES, {
    'out.csv': ['k,v', '10,a', '10,d'],
  }),
  'anti gives the others, with those whose key is null': gives(joined({ kind: 'anti' }), SIDES, {
    'out.csv': ['k,v', ',c', '2,b'],
  }),
};

const MASTER = { 'items.csv': ['id,price', '3,30', '1,10', '2,20'] };

export function merged(settings: object, updates: Record<string, string[]>, outputs: Record<string, string> = {}) {
  const names = Object.keys(updates);
  return job(
    {
      items: read('items.csv', 'id int', 'price int'),
      ...Object.fromEntries(names.map((name) => [name, read(`${name}.csv`, ...updates[name])])),
      step: { component: 'merge', keys: ['id'], ...settings },
    },
    {
      items: 'items > step.master',
      ...Object.fromEntries(names.map((name) => [name, `${name} > step.update`])),
      b: 'step > out.csv',
      ...outputs,
    },
  );
}

const merge: Cases = {
  'takes from each update link, and rejects what no master row has': gives(
    merged(
      { unmatched: 'drop' },
      { offers: ['id int?', 'price decimal(4,2)'], stock: ['qty int', 'id int'] },
      { c: 'step.reject > rejects.csv', d: 'step.dropped > dropped.csv' },
    ),
    { ...MASTER, 'offers.csv': ['id,price', '9,1', '1,9.5', ',2'], 'stock.csv': ['qty,id', '7,3', '8,1', '6,0'] },
    {
      'out.csv': ['id,price,offers_price,qty', '1,10,9.50,8', '3,30,,7'],
      'rejects.csv': ['id,price,qty,update_link', ',2.00,,offers', '0,,6,stock', '9,1.00,,offers'],
      'dropped.csv': ['id,price', '2,20'],
    },
  ),
  'fails on a repeated update': fails(
    merged({ unmatched: 'drop', sameNames: 'overwrite' }, { offers: ['id int', 'price int', 'note string'] }),
    { ...MASTER, 'offers.csv': ['id,price,note', '2,1,x', '2,2,y'] },
    ['step: the link offers has id = 2 more than once'],
  ),
};

const gathering: Cases = {
  'list, median and both deviations skip nulls': gives(
    aggregated(['g string', 'n decimal(3,1)?'], ['g'], ['list n', 'median n', 'stddev n', 'stddev-pop n decimal(5,3)']),
    { 'in.csv': ['g,n', 'a,0.3', 'b,7', 'a,', 'c,', 'a,0.1', 'd,1', 'a,0.2', 'd,1.1'] },
    {
      'out.csv': [
        'g,list,median,stddev,stddev-pop',
        'a,"0.3,0.1,0.2",0.20,0.1,0.082',
        'b,7.0,7.00,,0.000',
        'c,,,,',
        'd,"1.0,1.1",1.05,0.07071067811865475,0.050',
      ],
    },
  ),
};

const YEAR = { length: 1, unit: 'years' };
export const windowed = (settings: object, specs = ['symbol string', 'day date', 'high decimal(6,2)?']) =>
  through(specs, { component: 'window', keys: ['symbol'], orderBy: [{ column: 'day' }], ...settings });

const window: Cases = {
  'gives the high of a calendar year, and its earliest day': gives(
    windowed({
      values: [
        { name: 'best', function: 'max', column: 'high', span: YEAR },
        { name: 'best_day', function: 'max', column: 'high', take: 'day', span: YEAR },
        { name: 'next', function: 'lead', column: 'day' },
      ],
      carryForward: ['high'],
    }),
    {
      'in.csv': [
        'symbol,day,high',
        ...['B,2015-01-01,', 'A,2016-02-29,', 'A,2015-02-28,9', 'A,2015-03-01,5', 'A,2016-03-01,1'],
        ...['A,2016-02-27,5', 'B,2015-01-02,2'],
      ],
    },
    {
      'out.csv': [
        'symbol,day,high,best,best_day,next',
        'A,2015-02-28,9.00,9.00,2015-02-28,2015-03-01',
        'A,2015-03-01,5.00,9.00,2015-02-28,2016-02-27',
        'A,2016-02-27,5.00,9.00,2015-02-28,2016-02-29',
        'A,2016-02-29,5.00,5.00,2015-03-01,2016-03-01',
        'A,2016-03-01,1.00,5.00,2016-02-27,',
        'B,2015-01-01,,,,2015-01-02',
        'B,2015-01-02,2.00,2.00,2015-01-02,',
      ],
    },
  ),
  'a span of hours needs a timestamp': refused(
    windowed({ values: [{ name: 'n', function: 'count', span: { length: 2, unit: 'hours' } }] }),
    'invalid-setting',
    'must start with a timestamp, ascending, but `day` is date',
  ),
};

export const combining = {
  'sorted union': sortedUnion,
  'semi and anti joins': semiJoin,
  merge,
  'aggregates that gather': gathering,
  window,
};
