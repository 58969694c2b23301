import { fails, gives, refused, type Cases } from '../../support/compact-case.ts';
import { job, output, read, through } from '../../support/job-parts.ts';
import { mapOptions } from './map-options.ts';

const FILES = {
  'orders.csv': ['id,item,qty', '1,pen,2', '2,ink,0', '3,cap,1', '4,,1', '5,nib,3'],
  'offers.csv': [
    'item,shop,price',
    'pen,north,3.00',
    'ink,north,1.00',
    'pen,south,0.00',
    'nib,lost,2.00',
    ',north,9.00',
  ],
  'shops.csv': ['shop,city', 'north,Oslo', 'south,Rome', 'north,Umeå'],
};

const offers = (settings: object) => ({
  link: 'offers',
  keys: [{ column: 'item', value: 'orders.item' }],
  ...settings,
});
const shops = (settings: object) => ({ link: 'shops', keys: [{ column: 'shop', value: 'offers.shop' }], ...settings });
const ALL = { join: 'inner', match: 'all' };

const ID = 'id = orders.id';
const catching = (catches: string, ...more: string[]) => output(catches, [ID, ...more], { catches });

/** Each output is written to a file of its name, but for those named as `unlinked`. */
function shop(lookups: { link: string }[], outputs: { name: string }[], { vars = [], unlinked = [] } = {}) {
  const readers = {
    offers: read('offers.csv', 'item string?', 'shop string', 'price decimal(4,2)'),
    shops: read('shops.csv', 'shop string', 'city string'),
  };
  const linked = outputs.filter(({ name }) => !unlinked.includes(name));
  return job(
    {
      load: read('orders.csv', 'id int', 'item string?', 'qty int'),
      ...Object.fromEntries(lookups.map(({ link }) => [link, readers[link]])),
      step: { component: 'map', lookups, vars, outputs },
    },
    Object.fromEntries([
      ['orders', 'load > step.main'],
      ...lookups.map(({ link }) => [link, `${link} > step.lookup`]),
      ...linked.map(({ name }) => [name, `step.${name} > ${name}.csv`]),
    ]),
  );
}

function lookUp(main: string[], lookup: string[], keys: Record<string, string>, match = 'unique') {
  const lookups = [{ link: 'l', match, keys: Object.entries(keys).map(([column, value]) => ({ column, value })) }];
  const step = { component: 'map', lookups, outputs: [output('out', ['v = l.v'])] };
  return job(
    { load: read('in.csv', ...main), other: read('l.csv', ...lookup, 'v string'), step },
    { a: 'load > step', l: 'other > step.lookup', b: 'step > out.csv' },
  );
}

const oneOutput = (...specs: string[]) => ({ component: 'map', outputs: [output('out', specs)] });

export const map: Cases = {
  ...mapOptions,
  'first takes the earliest row of a key, and a miss gives nulls': gives(
    shop([offers({ match: 'first' })], [output('out', [ID, 'shop = offers.shop', 'item = offers.item'])]),
    FILES,
    { 'out.csv': ['id,shop,item', '1,north,pen', '2,north,ink', '3,,', '4,,', '5,lost,nib'] },
  ),
  'chained left lookups of all matches make one pass per pair, in load order': gives(
    shop([offers({ match: 'all' }), shops({ match: 'all' })], [output('out', [ID, 'city = shops.city'])]),
    FILES,
    { 'out.csv': ['id,city', '1,Oslo', '1,Umeå', '1,Rome', '2,Oslo', '2,Umeå', '3,', '4,', '5,'] },
  ),
  'a miss in any inner lookup of a chain is unmatched': gives(
    shop([offers(ALL), shops(ALL)], [output('out', [ID, 'city = shops.city']), catching('unmatched')]),
    FILES,
    {
      'out.csv': ['id,city', '1,Oslo', '1,Umeå', '1,Rome', '2,Oslo', '2,Umeå'],
      'unmatched.csv': ['id', '3', '4', '5'],
    },
  ),
  'a left miss gives an inner lookup below it a null key, which is unmatched': gives(
    shop(
      [offers({ match: 'last' }), shops({ join: 'inner', match: 'last' })],
      [output('out', [ID, 'city = shops.city']), catching('unmatched')],
    ),
    FILES,
    { 'out.csv': ['id,city', '1,Rome', '2,Umeå'], 'unmatched.csv': ['id', '3', '4', '5'] },
  ),
  'filtered catches each pass that no output took, and may read lookups and variables': gives(
    shop(
      [offers(ALL)],
      [
        output('out', [ID], { filter: 'vars.total > 0' }),
        catching('filtered', 'shop = offers.shop', 'total int = vars.total'),
      ],
      { vars: [{ name: 'total', value: 'orders.qty * offers.price' }] },
    ),
    FILES,
    { 'out.csv': ['id', '1', '5'], 'filtered.csv': ['id,shop,total', '1,south,0', '2,north,0'] },
  ),
  'an error in a later pass withdraws the earlier passes from every output': gives(
    shop(
      [offers(ALL)],
      [
        output('every', [ID]),
        output('out', [ID, 'n int = 6 / offers.price']),
        catching('unmatched'),
        catching('errors', 'why string = error'),
      ],
    ),
    FILES,
    {
      'every.csv': ['id', '2', '5'],
      'out.csv': ['id,n', '2,6', '5,3'],
      'unmatched.csv': ['id', '3', '4'],
      'errors.csv': ['id,why', '1,out.n: cannot divide 6 by zero'],
    },
    { stderr: ['1 rejected'] },
  ),
  'errors in a key, a variable, a filter and a catching output are all caught, and named': gives(
    shop(
      [offers({ join: 'inner', match: 'first', keys: [{ column: 'item', value: 'orders.item!' }] })],
      [
        output('out', [ID], { filter: '1 / (orders.id - 5) < 0' }),
        catching('unmatched', 'item string(2) = orders.item'),
        catching('errors', 'where string = error.split(":")[0]'),
      ],
      { vars: [{ name: 'each', value: '1 / orders.qty' }] },
    ),
    FILES,
    {
      'out.csv': ['id', '1'],
      'unmatched.csv': ['id,item'],
      'errors.csv': ['id,where', '2,vars.each', '3,unmatched.item', '4,the key of offers', '5,the filter of out'],
    },
  ),
  'a catching output may have a filter, and a kind may be caught twice': gives(
    shop(
      [offers(ALL)],
      [
        output('out', [ID]),
        catching('unmatched'),
        output('blank', [ID], { catches: 'unmatched', filter: 'orders.item === null' }),
      ],
      { unlinked: ['out'] },
    ),
    FILES,
    { 'unmatched.csv': ['id', '3', '4'], 'blank.csv': ['id', '4'] },
  ),
  'an output with no link still takes its rows from filtered': gives(
    shop([], [output('out', [ID], { filter: 'orders.qty > 1' }), catching('filtered')], { unlinked: ['out'] }),
    FILES,
    { 'filtered.csv': ['id', '2', '3', '4'] },
  ),
  'an errors output with no link lets a row error fail the job, by node, column and value': fails(
    shop([], [output('out', ['each int = orders.id / orders.qty']), catching('errors')], { unlinked: ['errors'] }),
    { 'orders.csv': ['id,item,qty', '7,pen,2'] },
    ['step: out.each: 3.5 has a fraction', 'id = 7, item = "pen", qty = 2'],
  ),
  'an error in the errors output fails the job': fails(
    shop([], [output('out', ['n int = 6 / orders.qty']), catching('errors', 'why string(3) = error')]),
    FILES,
    ['step: errors.why', 'string(3)'],
    { 'out.csv': null, 'errors.csv': null },
  ),
  'errors does not catch what fails in a later node': fails(
    job(
      {
        load: read('in.csv', 'n int'),
        step: {
          component: 'map',
          outputs: [output('out', ['n int = a.n - 1']), output('bad', ['n = a.n'], { catches: 'errors' })],
        },
        later: { component: 'filter', condition: '1 / row.n > 0' },
      },
      { a: 'load > step', b: 'step > later', c: 'later > out.csv', d: 'step.bad > bad.csv' },
    ),
    { 'in.csv': ['n', '1'] },
    ['later: condition: cannot divide 1 by zero'],
  ),
  'a repeated unique key fails the job even with errors linked, and though no row asks for it': fails(
    shop([offers({})], [output('out', [ID]), catching('errors')]),
    { ...FILES, 'orders.csv': ['id,item,qty'] },
    ['step', 'offers', 'pen'],
  ),
  'null keys are no repeats, and match nothing': gives(
    lookUp(['k int?', 'j string'], ['k int?', 'j string'], { k: 'a.k', j: 'a.j' }),
    { 'in.csv': ['k,j', ',x', '1,x'], 'l.csv': ['k,j,v', ',x,p', ',x,q', '1,x,r'] },
    { 'out.csv': ['v', '', 'r'] },
  ),
  'the parts of a key do not run together': gives(
    lookUp(['k string', 'j string'], ['k string', 'j string'], { k: 'a.k', j: 'a.j' }),
    { 'in.csv': ['k,j', 'a,bc', 'ab,c', 'abc,'], 'l.csv': ['k,j,v', 'ab,c,p', 'a,bc,q'] },
    { 'out.csv': ['v', 'q', 'p', ''] },
  ),
  'exact keys match by value, whatever their types': gives(
    lookUp(['k decimal(22,2)'], ['k int'], { k: 'a.k' }),
    {
      'in.csv': ['k', '2.00', '2.40', '9007199254740993.00'],
      'l.csv': ['k,v', '2,p', '9007199254740992,q', '9007199254740993,r'],
    },
    { 'out.csv': ['v', 'p', '', 'r'] },
  ),
  "a computed key that the lookup's column could not hold matches nothing": gives(
    lookUp(['n int'], ['k int', 'j string(1)'], { k: 'a.n / 2', j: '"x".repeat(a.n - 1)' }),
    { 'in.csv': ['n', '2', '3'], 'l.csv': ['k,j,v', '1,x,p', '2,x,q'] },
    { 'out.csv': ['v', 'p', ''] },
  ),
  'bytes match by content': gives(
    lookUp(['k bytes'], ['k bytes'], { k: 'a.k' }),
    { 'in.csv': ['k', 'AQI=', 'AQM='], 'l.csv': ['k,v', 'AQI=,p'] },
    { 'out.csv': ['v', 'p', ''] },
  ),
  'a lookup with no keys joins every row to every row': gives(
    lookUp(['n int'], [], {}, 'all'),
    { 'in.csv': ['n', '1', '2'], 'l.csv': ['v', 'p', 'q'] },
    { 'out.csv': ['v', 'p', 'q', 'p', 'q'] },
  ),
  'a plain column that names another type is converted': gives(
    through(['p decimal(6,3)?', 'd date'], oneOutput('p decimal(4,1) = a.p', 'f double = a.p', 'd timestamp = a.d')),
    { 'in.csv': ['p,d', '-1.250,2024-01-31', ',2024-02-01'] },
    { 'out.csv': ['p,f,d', '-1.3,-1.25,2024-01-31 00:00:00', ',,2024-02-01 00:00:00'] },
  ),
  'a whole row, the context and the variables can be handed to a function': gives(
    through(
      ['n decimal(3,1)', 'a b string?'],
      { ...oneOutput('all json = [a, context, vars]'), vars: [{ name: 'twice', value: 'a.n * 2' }] },
      { context: { on: { type: 'boolean', value: true } } },
    ),
    { 'in.csv': ['n,a b', '1.5,'] },
    { 'out.csv': ['all', '"[{""n"":1.5,""a b"":null},{""on"":true},{""twice"":3}]"'] },
  ),
  'a key names a column of its lookup': refused(
    lookUp(['k int'], ['key int'], { ky: 'a.k' }),
    'unknown-column',
    '`key`',
  ),
  'a double is no key for an int': refused(lookUp(['k double'], ['k int'], { k: 'a.k' }), 'invalid-setting', 'double'),
  'two columns of an output cannot share a name': refused(
    through(['n int'], oneOutput('n = a.n', 'n = a.n')),
    'invalid-setting',
    'repeats the name `n`',
  ),
  'a link into lookup needs an entry': refused(
    job(
      { load: read('in.csv', 'n int'), step: oneOutput('n = a.n') },
      { a: 'load > step', l: 'load > step.lookup', b: 'step > out.csv' },
    ),
    'invalid-setting',
    'no entry for the link `l`',
  ),
  'an entry needs a link into lookup': refused(
    through(['n int'], { ...oneOutput('n = a.n'), lookups: [{ link: 'a', keys: [] }] }),
    'invalid-setting',
    'no link into `step.lookup`',
  ),
};
