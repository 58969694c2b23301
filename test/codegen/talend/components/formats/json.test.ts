import { describe, expect, it } from 'vitest';
import { refusalOf, run } from '../../import-job.ts';
import { connect, java, node, rowsNode, schema } from '../../item.ts';
import { columnsOf, queries, reader, runSaved, saved } from './parts.ts';

const ORDERS =
  '{"shop":"N","orders":[{"id":1,"total":1.50,"to":{"city":"Bonn"},"tags":["a/b"]},{"id":"x"},{"to":"me","total":""}]}';

const REJECTED = ['key Integer', 'total', 'id Integer', 'errorJSONField', 'errorCode', 'errorMessage'];

function extracting(number, settings, columns, lines = [`7;${ORDERS}`, '8;{', '9;{"orders":null}']) {
  const name = `tExtractJSONFields_${number}`;
  const table = queries(columns);
  return [
    rowsNode(`tFixedFlowInput_${number}`, ['key Integer', 'text'], lines),
    node(
      name,
      { READ_BY: 'JSONPATH', JSONFIELD: 'text', MAPPING: table, MAPPING_4_JSONPATH: table, ...settings },
      schema(columnsOf(columns)),
      schema(REJECTED, 'REJECT'),
    ),
    connect(`tFixedFlowInput_${number}`, name, `row${number}`),
    ...saved(name, number, columnsOf(columns)),
  ];
}

const loop = (path) => ({ JSON_LOOP_QUERY: java(path) });

describe('reading JSON', () => {
  it('gives the rows that Talend does, and drops those that it would print', async () => {
    const file =
      (path, more = {}) =>
      (columns) => ({
        READ_BY: 'JSONPATH',
        FILENAME: '"in.json"',
        ...loop(path),
        MAPPING_JSONPATH: queries(columns),
        ...more,
      });
    const fromFile = (number, settings, columns) => reader('tFileInputJSON', number, settings(columns), columns);
    const { lines, stderr } = await runSaved(
      [
        ...extracting(1, loop('$.orders[*]'), [
          ['key Integer'],
          ['id Integer!', 'id'],
          ['total', '$.total'],
          ['city', 'to.city', { defaultValue: '"?"' }],
          ['to', 'to'],
          ['tags', 'tags'],
        ]),
        ...extracting(2, { ...loop('$.orders'), USE_LOOP_AS_ROOT: false }, [
          ['key Integer'],
          ['shop', '$.shop'],
          ['total Double', 'total'],
        ]),
        ...extracting(3, { READ_BY: 'XPATH', LOOP_QUERY: '"/orders"' }, [
          ['shop', '../shop'],
          ['total', 'total'],
          ['tag', 'tags'],
        ]),
        ...fromFile(4, file('$.orders[*]'), [
          ['id Integer', 'id'],
          ['city', 'to.city'],
        ]),
        ...fromFile(5, file('$.orders[?(@.total > 1)]', { USE_LOOP_AS_ROOT: false }), [
          ['id', 'id'],
          ['shop', '$.shop'],
        ]),
        ...fromFile(6, file('$.nothing[*]'), [['id', 'id']]),
        ...fromFile(7, file('$', { FILENAME: '"absent.json"' }), [['id', 'id']]),
        ...extracting(
          8,
          loop('$.a[*]'),
          [['key Integer'], ['total', 't'], ['id Integer', 'id']],
          ['1;{"a":[{"id":5},{"t":1,"id":"x"}]}', '2;{}'],
        ),
        ...saved('tExtractJSONFields_8', 9, REJECTED, 'REJECT'),
      ],
      { files: { 'in.json': ORDERS } },
    );
    expect([1, 2, 3, 4, 5, 6, 7, 8, 9].map(lines)).toEqual([
      ['7;1;1.5;Bonn;{city=Bonn};["a\\/b"]', '7;0;;?;me;'],
      ['7;N;1.5', '7;N;', '7;N;', '9;;'],
      ['N;1.50;a/b', 'N;;', 'N;;', ';;'],
      ['1;Bonn', ';'],
      ['1;N'],
      [],
      [],
      ['1;;5'],
      [
        '1;1;;{"a":[{"id":5},{"t":1,"id":"x"}]};;For input string: "x" - Line: 1',
        '2;;;{};;No results for path: $.a[*] - Line: 2',
      ],
    ]);
    expect(stderr).toMatch(/cannot be read as JSON/);
  });

  it('dies where the loop leads nowhere', async () => {
    const parts = extracting(1, { ...loop('$.items[*]'), DIE_ON_ERROR: true }, [['id', 'id']]);
    expect(await run(parts)).toMatchObject({ exit: 1, stderr: expect.stringContaining('has nothing at $.items[*]') });
  });

  it.each([
    [loop('$.a[?(@.b =~ /x/)]'), 'cannot be followed'],
    [{ READ_BY: 'XPATH', LOOP_QUERY: '"//a"' }, 'cannot be followed'],
    [{ ...loop('$'), JSONFIELD: 'key' }, 'no String column'],
  ])('refuses %j', (settings, words) => {
    expect(refusalOf(...extracting(1, settings, [['id', 'id']]))).toContain(words);
  });
});

const LINES = ['id Integer', 'sku', 'price Double', 'ok Boolean'];
const element = (PATH, COLUMN = '', ORDER = 0) => ({ PATH, COLUMN, VALUE: '', ATTRIBUTE: 'branch', ORDER });
const hint = (PATH, VALUE) => ({ PATH, COLUMN: '', VALUE, ATTRIBUTE: 'attri', ORDER: 0 });

function writing(number, settings) {
  const name = `tWriteJSONField_${number}`;
  return [
    rowsNode(`tFixedFlowInput_${number}`, LINES, ['1;a"b;2.0;true', '1;;;', '2;[1];0.5;false']),
    node(name, { JSONFIELD: 'json', QUOTE_ALL_VALUES: false, ...settings }, schema(['id Integer', 'json'])),
    connect(`tFixedFlowInput_${number}`, name, `row${number}`),
    ...saved(name, number, ['id Integer', 'json']),
  ];
}

describe('writing JSON', () => {
  const flat = {
    ROOT: [element('/r'), element('/r/sku', 'sku', 2), element('/r/ok', 'ok', 4), element('/r/price', 'price', 3)],
    LOOP: [element('/r/id', 'id', 1)],
  };
  const grouping = {
    REMOVE_ROOT: true,
    GROUPBYS: [{ OUTPUT_COLUMN: 'id', INPUT_COLUMN: 'id' }],
    LOOP: [element('/r/all/line'), element('/r/all/line/price', 'price')],
  };

  it('builds a text for each row or group, and writes a file', async () => {
    const columns = ['sku', 'price Float', 'cost BigDecimal', ['day Date', { pattern: '"dd/MM/yyyy"' }]];
    const { lines, files } = await runSaved([
      ...writing(1, flat),
      ...writing(2, { ...flat, REMOVE_ROOT: true, QUOTE_ALL_VALUES: true, ALLOW_EMPTY_STRINGS: true }),
      ...writing(3, { ...grouping, ROOT: [element('/r'), element('/r/sku', 'sku'), element('/r/all')] }),
      ...writing(4, { ...grouping, ROOT: [element('/r'), element('/r/all'), hint('class', 'array')] }),
      rowsNode('tFixedFlowInput_5', columns, ['a;2;1.25;31/01/2024', 'b;;;']),
      node('tFileOutputJSON_1', { FILENAME: '"out.json"', DATABLOCKNAME: '"rows"' }, schema(columns)),
      connect('tFixedFlowInput_5', 'tFileOutputJSON_1', 'row5'),
    ]);
    expect([1, 2, 3, 4].map(lines)).toEqual([
      [
        ';{"r":{"id":1,"sku":"a\\"b","price":2,"ok":true}}',
        ';{"r":{"id":1,"sku":[],"price":[],"ok":[]}}',
        ';{"r":{"id":2,"sku":[1],"price":0.5,"ok":false}}',
      ],
      [
        ';{"id":"1","sku":"a\\"b","price":"2.0","ok":"true"}',
        ';{"id":"1","sku":null,"price":null,"ok":null}',
        ';{"id":"2","sku":[1],"price":"0.5","ok":"false"}',
      ],
      ['1;{"sku":"a\\"b","all":[{"price":2},{"price":[]}]}', '2;{"sku":[1],"all":{"line":{"price":0.5}}}'],
      ['1;{"all":[{"price":2},{"price":[]}]}', '2;{"all":[{"price":0.5}]}'],
    ]);
    expect(files['out.json']).toBe(
      '{"rows":[\n{"sku":"a","price":2.0,"cost":1.25,"day":"31/01/2024"},\n{"sku":"b","price":null,"cost":null,"day":null}\n]}\n',
    );
  });

  it('refuses an attribute that is no hint', () => {
    expect(refusalOf(...writing(1, { ...flat, ROOT: [element('/r'), hint('lang', 'en')] }))).toContain(
      'attribute `lang`',
    );
  });
});
