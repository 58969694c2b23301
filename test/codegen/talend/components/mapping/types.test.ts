import { expect, it } from 'vitest';
import { readItem } from '../../../../../codegen/talend/item/read-item.ts';
import { withObjectsAsText } from '../../../../../codegen/talend/prepare/object-columns.ts';
import { connect, item, node, rowsNode, runImported, schema, tag } from '../../item.ts';
import { linesOf, refusalOf, subjob, table } from './subjobs.ts';

const convert = (name, given, outputs) => subjob('tConvertType', { AUTOCAST: true }, { [`${name}In`]: given }, outputs);

it('tConvertType converts an Object by its class, makes lists, and rejects pairs that Talend lacks', async () => {
  const objects = [
    ['a Object', 'b Object', 'c Object'],
    [
      { a: '65.9', b: '"12"', c: "'A'" },
      { a: 'null', b: '', c: 'null' },
    ],
  ];
  const listed = [
    ['a byte[]', 'b Float', 'c Double'],
    [
      { a: 'new byte[]{1, -2}', b: '1f', c: '1d' },
      { a: 'null', b: 'null', c: 'null' },
    ],
  ];
  const pairs = [['a Long!', 'b', 'c Boolean'], ['5;7;']];
  const lines = await linesOf(
    convert('whole', objects, { whole: [['a Integer!', 'b Long', 'c Short']] }),
    convert('lists', listed, { lists: [['a List', 'b List', 'c List']] }),
    convert('boxed', [['a Float', 'b BigDecimal'], ['1;2.50']], { boxed: [['a Object', 'b Object']] }),
    convert('pairs', pairs, {
      passed: [['a Date', 'b Integer', 'c Integer!']],
      failed: [['a Date', 'b Integer', 'errorCode', 'errorMessage'], 'REJECT'],
    }),
    subjob(
      'tMap',
      {},
      { numbers: [['n Integer'], ['4']] },
      { mapped: [['half Object', 'all List']] },
      tag(
        'nodeData',
        {},
        table('input', 'numbers'),
        table('output', 'mapped', { half: 'numbers.n / 2.0', all: 'Arrays.asList("a", "b")' }),
      ),
    ),
  );
  expect(lines).toEqual({
    whole: ['65;12;65', '0;;'],
    lists: ['[1, -2];[1.0];[1.0]', ';[];'],
    boxed: ['1.0;2.50'],
    passed: [],
    failed: [";7;1;a:Can't support convert long to Date  ;c:Can't support convert Boolean to int   - Line: 0"],
    mapped: ['2.0;[a, b]'],
  });
});

it('refuses what fails on every row, and an Object whose class would be lost', () => {
  expect(refusalOf(convert('a', [['n Long'], ['1']], { out: [['n Date']] }))).toContain('fails on every row');
  expect(refusalOf(convert('a', [['d Date'], ['01-01-2024']], { out: [['d Object']] }))).toContain('is given a Date');
  const mixed = [['n Object'], [{ n: '1.5' }, { n: '"2"' }]];
  expect(refusalOf(convert('a', mixed, { out: [['n Integer']] }))).toContain('is given a Double');
});

it("reads and writes bytes in the file's encoding", async () => {
  const columns = ['data byte[]'];
  const run = await runImported(
    item(
      node('tFileInputDelimited_1', { FILENAME: '"in"', ENCODING: '"ISO-8859-15"' }, schema(columns)),
      node('tFileOutputDelimited_1', { FILENAME: '"out"', ENCODING: '"ISO-8859-1"' }, schema(columns)),
      connect('tFileInputDelimited_1', 'tFileOutputDelimited_1', 'row1'),
    ),
    { files: { in: 'ä\n' } },
  );
  expect(run.files.out, run.stderr).toBe('ä\n');
});

it("takes a database's UUID for text, and no other Object", () => {
  const typeOf = (sourceType) =>
    withObjectsAsText(readItem(item(node('tPostgresqlInput_1', {}, schema([['id Object', { sourceType }]]))), 'a'))
      .nodes[0].schemas[0].columns[0].type;
  expect(['UUID', 'JSONB', 'POINT'].map(typeOf)).toEqual(['String', 'String', 'Object']);
});

it('the aggregates tell an Object from a String, and a positional file a primitive from a boxed number', async () => {
  const given = [
    ['o Object', 'c Character', 'y byte[]'],
    ['b;a;x', 'a;c;w', ';;'],
  ];
  const aggregate = (component, name, ...all) => {
    const parts = all.map((one) => one.split(' '));
    const OPERATIONS = parts.map(([FUNCTION, INPUT_COLUMN], at) => ({
      OUTPUT_COLUMN: `v${at}`,
      FUNCTION,
      INPUT_COLUMN,
    }));
    const columns = parts.map(([, , type], at) => `v${at} ${type}`);
    const settings = { ROW_COUNT: '3', OPERATIONS };
    return subjob(component, settings, { [`${name}In`]: given }, { [name]: [columns] });
  };
  const FORMATS = [1, 2].map(() => ({ SIZE: '6', PADDING_CHAR: "'_'", ALIGN: "'L'" }));
  const numbers = ['a Integer!', 'b Integer'];
  const lines = await linesOf(
    aggregate('tAggregateSortedRow', 'sorted', 'min o Object', 'last o String', 'last o Object', 'count o Object'),
    aggregate('tAggregateSortedRow', 'letters', 'sum c Integer', 'max c Integer', 'min y String', 'min y byte[]'),
    aggregate('tAggregateRow', 'hashed', 'first o Object', 'first o String', 'list c Object', 'count o Integer'),
    [
      rowsNode('tFixedFlowInput_0', numbers, ['1000;1000']),
      node('tFileOutputPositional_0', { FILENAME: '"fixed"', ADVANCED_SEPARATOR: true, FORMATS }, schema(numbers)),
      connect('tFixedFlowInput_0', 'tFileOutputPositional_0', 'numbers'),
    ],
  );
  expect(lines).toEqual({ sorted: ['b;null;;3'], letters: ['196;99;x;x'], hashed: ['b;;;3'], fixed: ['1000__1,000_'] });
});

it('tAggregateRow reads a null key as a null Date, and as the text `null` in an Object', async () => {
  const GROUPBYS = ['day', 'any'].map((OUTPUT_COLUMN) => ({ OUTPUT_COLUMN, INPUT_COLUMN: 'key' }));
  const given = [['key'], [{ key: 'null' }, { key: '""' }, { key: '"01-02-2024"' }]];
  const keyed = [[['day Date', { pattern: '"dd-MM-yyyy"' }], 'any Object']];
  const lines = await linesOf(subjob('tAggregateRow', { GROUPBYS }, { given }, { keyed }));
  expect(lines.keyed).toEqual([';null', ';', '01-02-2024;01-02-2024']);
});
