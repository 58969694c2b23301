import { gives, refused, type Cases } from '../../support/compact-case.ts';
import { job, output, read, through } from '../../support/job-parts.ts';

const FILES = {
  'orders.csv': ['id,item,qty', '1,pen,2', '2,ink,0', '3,cap,1', '4,,1', '5,nib,3'],
  'offers.csv': ['item,price', 'pen,3', 'ink,1', 'pen,0', 'nib,0', 'nib,0', ',9'],
};
const ID = 'id = orders.id';
const PRICED = [ID, 'price = offers.price'];

/** Each map reads both files, by links of its own, and each of its ports is written to a file of its name. */
function maps(...all: { outputs: { name: string }[] }[]) {
  const renamed = (settings: object, at: number) =>
    JSON.parse(JSON.stringify(settings).replace(/orders|offers/g, `$&${at}`));
  return job(
    {
      load: read('orders.csv', 'id int', 'item string?', 'qty int'),
      prices: read('offers.csv', 'item string?', 'price int'),
      ...Object.fromEntries(all.map((settings, at) => [`map${at}`, { component: 'map', ...renamed(settings, at) }])),
    },
    Object.fromEntries(
      all.flatMap((settings, at) => [
        [`orders${at}`, `load > map${at}`],
        ...('lookups' in settings ? [[`offers${at}`, `prices > map${at}.lookup`]] : []),
        ...settings.outputs.map(({ name }) => [name, `map${at}.${name} > ${name}.csv`]),
      ]),
    ),
  );
}

const offers = (how: object) => [{ link: 'offers', keys: [{ column: 'item', value: 'orders.item' }], ...how }];
const filtered = (name: string, how: object) => ({
  lookups: offers({ match: 'all', filter: 'offers.price > 0', ...how }),
  outputs: [output(name, PRICED)],
});

export const mapOptions: Cases = {
  'a lookup can match null, and its filter passes over, misses or drops a match': gives(
    maps(
      { lookups: offers({ match: 'last', join: 'inner', nullsMatch: true }), outputs: [output('nulls', PRICED)] },
      filtered('skip', {}),
      filtered('miss', { ifFiltered: 'miss' }),
      filtered('drop', { ifFiltered: 'drop' }),
      filtered('last', { match: 'last', join: 'inner' }),
    ),
    FILES,
    {
      'nulls.csv': ['id,price', '1,0', '2,1', '4,9', '5,0'],
      'skip.csv': ['id,price', '1,3', '2,1', '3,', '4,', '5,'],
      'miss.csv': ['id,price', '1,3', '1,', '2,1', '3,', '4,', '5,', '5,'],
      'drop.csv': ['id,price', '1,3', '2,1', '3,', '4,'],
      'last.csv': ['id,price', '2,1'],
    },
  ),
  'a map filters its main rows, remembers variables, shares ports and drops errors': gives(
    maps(
      {
        filter: 'orders.id !== 4',
        lookups: offers({ match: 'first', join: 'inner' }),
        keepUnmatched: true,
        vars: [{ name: 'sum', value: '(previous.sum ?? 0) + orders.qty', remember: 'int' }],
        outputs: [
          output('both', [...PRICED, 'sum int = vars.sum']),
          output('both', [...PRICED, 'sum int = -vars.sum'], { catches: 'unmatched', sharesPort: true }),
        ],
      },
      {
        onError: 'drop',
        outputs: [output('two', ['n = orders.id']), output('two', ['n int = 6 / orders.qty'], { sharesPort: true })],
      },
    ),
    FILES,
    {
      'both.csv': ['id,price,sum', '1,3,2', '2,1,2', '3,,-3', '5,0,6'],
      'two.csv': ['n', '1', '3', '3', '6', '4', '6', '5', '2'],
    },
  ),
  'outputs on one port have the same columns': refused(
    through(['n int'], {
      component: 'map',
      outputs: [output('out', ['n = a.n']), output('out', ['m = a.n'], { sharesPort: true })],
    }),
    'invalid-setting',
    'must be those of the other output called `out`: n int',
  ),
  'a remembered variable is of its type': refused(
    through(['n int'], {
      component: 'map',
      vars: [{ name: 'x', value: 'a.n', remember: 'string' }],
      outputs: [output('out', ['n = a.n'])],
    }),
    'invalid-expression',
    'vars[0].remember',
  ),
};
