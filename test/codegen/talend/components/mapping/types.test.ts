import { describe, expect, it } from 'vitest';
import { readItem } from '../../../../../codegen/talend/item/read-item.ts';
import { withObjectsAsText } from '../../../../../codegen/talend/prepare/object-columns.ts';
import { refusalOf, sharedJob } from '../../import-job.ts';
import { connect, item, node, rowsNode, schema, tag } from '../../item.ts';
import { linesOf, subjob, table } from './parts.ts';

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

/** In this job, nodes other than writers take the Objects. */
const shared = sharedJob({ files: { in: 'ä\n' } });

describe('bytes', () => {
  const columns = ['data byte[]'];
  shared.add(
    node('tFileInputDelimited_0', { FILENAME: '"in"', ENCODING: '"ISO-8859-15"' }, schema(columns)),
    node('tFileOutputDelimited_0', { FILENAME: '"out"', ENCODING: '"ISO-8859-1"' }, schema(columns)),
    connect('tFileInputDelimited_0', 'tFileOutputDelimited_0', 'row1'),
  );

  it("are read and written in the file's encoding", async () => expect((await shared.result()).files.out).toBe('ä\n'));
});

it("takes a database's UUID for text, and no other Object", () => {
  const typeOf = (sourceType) =>
    withObjectsAsText(readItem(item(node('tPostgresqlInput_1', {}, schema([['id Object', { sourceType }]]))), 'a'))
      .nodes[0].schemas[0].columns[0].type;
  expect(['UUID', 'JSONB', 'POINT'].map(typeOf)).toEqual(['String', 'String', 'Object']);
});

describe('the aggregates and a positional file', () => {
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
  shared.add(
    aggregate('tAggregateSortedRow', 'sorted', 'min o Object', 'last o String', 'last o Object', 'count o Object'),
    aggregate('tAggregateSortedRow', 'letters', 'sum c Integer', 'max c Integer', 'min y String', 'min y byte[]'),
    aggregate('tAggregateRow', 'hashed', 'first o Object', 'first o String', 'list c Object', 'count o Integer'),
    [
      rowsNode('tFixedFlowInput_0', numbers, ['1000;1000']),
      node('tFileOutputPositional_0', { FILENAME: '"fixed"', ADVANCED_SEPARATOR: true, FORMATS }, schema(numbers)),
      connect('tFixedFlowInput_0', 'tFileOutputPositional_0', 'numbers'),
    ],
  );

  it('tell an Object from a String, and a primitive from a boxed number', async () => {
    const { lines } = await shared.result();
    expect(['sorted', 'letters', 'hashed', 'fixed'].map(lines)).toEqual([
      ['b;null;;3'],
      ['196;99;x;x'],
      ['b;;;3'],
      ['1000__1,000_'],
    ]);
  });
});

describe('tAggregateRow', () => {
  const GROUPBYS = ['day', 'any'].map((OUTPUT_COLUMN) => ({ OUTPUT_COLUMN, INPUT_COLUMN: 'key' }));
  const given = [['key'], [{ key: 'null' }, { key: '""' }, { key: '"01-02-2024"' }]];
  const keyed = [[['day Date', { pattern: '"dd-MM-yyyy"' }], 'any Object']];
  shared.add(subjob('tAggregateRow', { GROUPBYS }, { given }, { keyed }));

  it('reads a null key as a null Date, and as the text `null` in an Object', async () => {
    expect((await shared.result()).lines('keyed')).toEqual([';null', ';', '01-02-2024;01-02-2024']);
  });
});
