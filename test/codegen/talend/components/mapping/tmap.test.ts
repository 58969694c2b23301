import { beforeAll, describe, expect, it } from 'vitest';
import { readItem } from '../../../../../codegen/talend/item/read-item.ts';
import { withoutReloadKeys } from '../../../../../codegen/talend/prepare/reload-keys.ts';
import { refusalOf } from '../../import-job.ts';
import { connect, item, node, schema, tag } from '../../item.ts';
import { linesOf, nodesOf, subjob, table } from './parts.ts';

const ORDERS = [
  ['id Integer!', 'shop Integer'],
  ['1;20', '2;10', '3;30', '4;'],
];
const SHOPS = [
  ['shop Integer', 'size Integer!'],
  ['10;1', '20;2', '20;3', ';4'],
];
const OUT = ['id Integer!', 'size Integer'];

/** `m` and `l` stand for its main input and its lookup, and `size` is that of the lookup unless a table says otherwise. */
function tMap(name, { main, lookup, vars, outputs = [[name]], settings = {}, globals = [] }) {
  const own = (text) => text.replace(/\b[ml](?=\.)/g, `$&_${name}`);
  const { keys = { shop: 'm.shop' }, ...how } = lookup ?? {};
  const tables = [
    table('input', `m_${name}`, {}, main),
    table('input', `l_${name}`, keys, { matchingMode: 'UNIQUE_MATCH', ...how }, ...globals),
    table('var', 'Var', vars),
    ...outputs.map(([label, attributes, size = 'l.size']) => table('output', label, { id: 'm.id', size }, attributes)),
  ];
  const linked = outputs.filter(([label, attributes]) => !attributes?.isJoinTableOf && label !== 'unlinked');
  const inputs = { [`m_${name}`]: ORDERS, [`l_${name}`]: SHOPS };
  return subjob(
    'tMap',
    settings,
    inputs,
    Object.fromEntries(linked.map(([label]) => [label, [OUT]])),
    tag('nodeData', {}, tables.map(own)),
  );
}

const ALL = { matchingMode: 'ALL_MATCHES' };
const CROSS = { matchingMode: 'ALL_ROWS', keys: {} };
const INNER = { innerJoin: true };
const MISSED = { rejectInnerJoin: true };

const CASES = {
  'a unique match keeps the last row, matches null, and gives 0 for a miss': [{}, '1;3 2;1 3;0 4;4'],
  'a first match keeps the first': [{ lookup: { matchingMode: 'FIRST_MATCH', ...INNER } }, '1;2 2;1 4;4'],
  'all matches make a row each': [{ lookup: { ...ALL, ...INNER } }, '1;2 1;3 2;1 4;4'],
  'a lookup filter tries no other row': [{ lookup: { filter: 'l.size < 3', ...INNER } }, '2;1'],
  'each filtered match of a left join is a miss': [
    { lookup: { ...ALL, filter: 'l.size != 2' } },
    '1;0 1;3 2;1 3;0 4;4',
  ],
  'a filtered cross join drops what fails': [{ lookup: { ...CROSS, filter: 'l.size > m.id + 1' } }, '1;3 1;4 2;4'],
  'a lookup on disk sorts the rows': [{ lookup: { persistent: true } }, '4;4 2;1 1;3 3;0'],
  'a lookup on disk sorts by a computed key': [
    { lookup: { persistent: true, keys: { size: '5 - m.id' } } },
    '4;1 3;2 2;3 1;4',
  ],
  'a reload of the same rows is one load': [{ lookup: { lookupMode: 'CACHE_OR_RELOAD', ...INNER } }, '1;3 2;1 4;4'],
  'a blank expression gives null': [{ main: { filter: 'm.id == 1' }, outputs: [['$', {}, '']] }, '1;'],
  'variables keep their values, and run for misses too': [
    {
      lookup: INNER,
      vars: { before: ['Integer!', 'Var.n'], n: ['Integer!', 'Var.n + 1'] },
      outputs: [['$', {}, 'Var.before * 10 + Var.n']],
    },
    '1;1 2;12 4;34',
  ],
  'an inner reject gets a row for each filtered match, but none that the main filter refused': [
    { main: { filter: 'm.id != 3' }, lookup: { ...ALL, ...INNER, filter: 'l.size == 1' }, outputs: [['$', MISSED]] },
    '1;0 1;0 4;0',
  ],
  'a table with both reject flags takes both kinds': [
    {
      lookup: INNER,
      outputs: [
        ['$', { ...MISSED, reject: true }],
        ['small', { filter: 'l.size < 3' }],
      ],
    },
    '1;3 3;0 4;4',
  ],
  'a table with both reject flags counts each of its rows once': [
    {
      lookup: INNER,
      outputs: [
        ['$', { ...MISSED, reject: true }, 'Numeric.sequence("n", 1, 1)'],
        ['large', { filter: 'l.size > 2' }],
      ],
    },
    '2;1 3;2',
  ],
  'an unlinked table without a filter leaves the reject nothing': [
    { outputs: [['unlinked'], ['$', { reject: true }]] },
    '',
  ],
  'a joined table adds its rows in turn': [
    { main: { filter: 'm.id < 3' }, outputs: [['$'], ['extra', { isJoinTableOf: '$' }, '-m.id']] },
    '1;3 1;-1 2;1 2;-2',
  ],
  'without die on error, a row with an error is dropped': [
    { settings: { DIE_ON_ERROR: false }, outputs: [['$', {}, '12 / l.size']] },
    '1;4 2;12 4;3',
  ],
};

describe('tMap', () => {
  const names = Object.keys(CASES);
  let lines;
  beforeAll(async () => {
    const named = (map, name) => tMap(name, JSON.parse(JSON.stringify(map).replaceAll('"$"', `"${name}"`)));
    const errors = tag(
      'nodeData',
      {},
      table('input', 'texts'),
      table('output', 'numbers', { n: 'Integer.parseInt(texts.text)' }),
      table('output', 'ErrorReject', { text: 'texts.text' }, { isErrorRejectTable: true }),
    );
    const old = `<external-mapper-data><input-tables><name>early</name></input-tables><output-tables reject="false">
      <name>late</name><constraint-table-entries><expression>early.id &gt; 2</expression></constraint-table-entries>
      <metadata-table-entries><name>id</name><expression>early.id</expression></metadata-table-entries>
      </output-tables></external-mapper-data>`;
    const [element, ...rest] = subjob('tMap', {}, { early: ORDERS }, { late: [OUT] });
    lines = await linesOf(
      ...names.map((name, at) => named(CASES[name][0], `case${at}`)),
      subjob(
        'tMap',
        { DIE_ON_ERROR: false },
        { texts: [['text'], ['1', 'x']] },
        { numbers: [['n Integer']], ErrorReject: [['text', 'errorMessage']] },
        errors,
      ),
      [element.replace('<node', tag('node', { stringData: old }).replace('></node>', '')), ...rest],
    );
  }, 60_000);

  it.each(names)('%s', (name) => expect(lines[`case${names.indexOf(name)}`].join(' ')).toBe(CASES[name][1]));

  it('sends a row with an error to ErrorReject', () => {
    expect([lines.numbers, lines.ErrorReject]).toEqual([['1'], [expect.stringMatching(/^x;.*x/)]]);
  });

  it('reads the tables of a very old job', () => expect(lines.late).toEqual(['3;', '4;']));

  it('becomes one map, with no option that it does not need', () => {
    expect(nodesOf(tMap('out', { lookup: INNER }))).toEqual([
      {
        component: 'map',
        lookups: [
          {
            link: 'l_out',
            join: 'inner',
            match: 'last',
            keys: [{ column: 'shop', value: 'm_out.shop' }],
            nullsMatch: true,
          },
        ],
        outputs: [
          {
            name: 'out',
            columns: [
              { name: 'id', value: 'm_out.id' },
              { name: 'size', value: 'l_out.size' },
            ],
          },
        ],
      },
    ]);
  });

  it.each([
    ['"select * from t where shop = " + globalMap.get("k")', '"select * from t where shop IS NOT NULL"'],
    [
      `"select * from t where t.shop='" + ((Integer)globalMap.get("k")) + "' and size > 1"`,
      '"select * from t where t.shop IS NOT NULL and size > 1"',
    ],
    ['"select * from t where size = " + globalMap.get("k")'],
    ['"select * from t where shop = " + globalMap.get("k") + " limit 1"'],
    ['"select * from t where shop = " + globalMap.get("k") + " + 1"'],
    ['"select shop, max(size) from t where shop = " + globalMap.get("k")'],
  ])('loads %s once only if the join makes its test needless', (QUERY, whole = QUERY) => {
    const put = tag('globalMapKeysValues', { name: '"k"', expression: 'm.shop' });
    const text = item(
      node('tMap_1', {}, tag('nodeData', {}, table('input', 'l', { shop: 'm.shop' }, { lookupMode: 'RELOAD' }, put))),
      node('tMysqlInput_1', { QUERY }, schema(SHOPS[0])),
      connect('tMysqlInput_1', 'tMap_1', 'l'),
    );
    expect(withoutReloadKeys(readItem(text, 'sample')).nodes[1].parameters.get('QUERY').value).toBe(whole);
  });

  it('refuses what it cannot give the rows of', () => {
    expect(refusalOf(tMap('out', { lookup: { keys: {} } }))).toContain('`l_out` has no key');
    expect(refusalOf(tMap('out', { lookup: ALL, settings: { DIE_ON_ERROR: false } }))).toContain('many matches');
    expect(refusalOf(subjob('tMap', {}, { a: ORDERS }, {}))).toContain('tables are missing');
    const globals = [tag('globalMapKeysValues', { name: '"shop"', expression: 'm.shop' })];
    const reader = node('tJava_1', { CODE: 'System.out.println(globalMap.get( "shop" ));' });
    expect(refusalOf([...tMap('out', { lookup: { lookupMode: 'RELOAD' }, globals }), reader])).toContain(
      '`tJava_1` reads its key "shop"',
    );
  });
});
