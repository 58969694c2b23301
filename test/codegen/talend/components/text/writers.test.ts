import { beforeAll, expect, test } from 'vitest';
import { refusalOf, runWell } from '../../import-job.ts';
import { connect, fileNode, java, node, rowsNode, schema } from '../../item.ts';

const COLUMNS = ['name', 'price Double', ['day Date', { pattern: '"dd/MM/yy"' }]];
const ROWS = ['a"b;1234;01/02/24', ';;', 'Łu,x;0.5;'];

let count = 0;
function writing(file, settings, { rows = ROWS, component = 'tFileOutputDelimited' } = {}) {
  const [source, writer] = [`tFixedFlowInput_${(count += 1)}`, `${component}_${count}`];
  return [
    rowsNode(source, COLUMNS, rows),
    node(writer, { FILENAME: java(file), ...settings }, schema(COLUMNS)),
    connect(source, writer, `row${count}`),
  ];
}

let run;
beforeAll(async () => {
  const FORMATS = [
    { SIZE: '3', PADDING_CHAR: "'_'", ALIGN: "'C'", KEEP: "'R'" },
    { SIZE: '5', PADDING_CHAR: "'0'", ALIGN: "'R'", KEEP: "'A'" },
    { SIZE: '5', PADDING_CHAR: "' '", ALIGN: "'L'", KEEP: "'L'" },
  ];
  const csv = { CSV_OPTION: true, INCLUDEHEADER: true, ENCODING: '"UTF-8"' };
  const parts = [
    writing('plain', { FIELDSEPARATOR: '","' }),
    node('tLogRow_1', {}, schema(['price Double', 'name'])),
    connect('tFileOutputDelimited_1', 'tLogRow_1', 'passed'),
    fileNode('tFileOutputDelimited_99', ['name', 'lacking Integer!'], 'passed'),
    connect('tLogRow_1', 'tFileOutputDelimited_99', 'logged'),
    writing('csv', csv),
    writing('odd', { CSV_OPTION: true, ESCAPE_CHAR: '"\\\\"', CSVROWSEPARATOR: '"\\t"', ADVANCED_SEPARATOR: true }),
    writing('large', { ADVANCED_SEPARATOR: true }, { rows: ['a;9e8'] }),
    writing('old', { APPEND: true, INCLUDEHEADER: true, ROWSEPARATOR: '"\\r\\n"' }, { rows: ['a'] }),
    writing('gone', { DELETE_EMPTYFILE: true, INCLUDEHEADER: true }, { rows: [] }),
    writing('part.txt', { SPLIT: true, SPLIT_EVERY: 2, INCLUDEHEADER: true }),
    writing('fixed', { FORMATS, INCLUDEHEADER: true }, { component: 'tFileOutputPositional' }),
  ];
  run = await runWell(parts, { files: { old: 'first\n', gone: 'stale' } });
});

test.each([
  ['quotes nothing, and replaces what the encoding lacks', 'plain', 'a"b,1234.0,01/02/24\n,,\n?u,x,0.5,\n'],
  ['passes its rows on, and copies columns by name', 'passed', 'a"b;0\n;0\n?u,x;0\n'],
  [
    'with CSV options, quotes all but the header',
    'csv',
    'name;price;day\n"a""b";"1234.0";"01/02/24"\n"";"";""\n"Łu,x";"0.5";""\n',
  ],
  ['escapes, and marks thousands', 'odd', '"a\\"b";"1,234.0";"01/02/24"\t"";"";""\t"?u,x";"0.5";""\t'],
  ['writes no exponent between marks', 'large', 'a;900,000,000;\n'],
  ['appends with no second header', 'old', 'first\na;;\r\n'],
  ['deletes an empty file', 'gone', undefined],
  ['splits', 'part1.txt', 'name;price;day\n?u,x;0.5;\n'],
  ['pads and cuts fields, and their names', 'fixed', 'amepriceday  \na"b1234.001/02\n___00000     \nu,x000.5     \n'],
])('a writer %s', (_name, file, text) => {
  expect(run.files[file]).toBe(text);
});

test('tLogRow prints its own columns', () => {
  expect(run.stdout).toMatch(/price.*name/);
  expect(run.stdout).toContain('Łu,x');
});

test.each([
  [{ COMPRESS: true }, 'zip archive'],
  [{ USESTREAM: true }, 'Java stream'],
])('%j is refused', (settings, reason) => {
  expect(refusalOf(writing('out', settings))).toContain(reason);
});
