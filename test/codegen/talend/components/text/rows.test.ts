import { beforeAll, expect, test } from 'vitest';
import { componentsOf, refusalOf, runWell } from '../../import-job.ts';
import { connect, context, java, node, rowsNode, schema } from '../../item.ts';
import { saved } from './parts.ts';

const values = (cells, key = 'VALUE') =>
  Object.entries(cells).map(([SCHEMA_COLUMN, cell]) => ({ SCHEMA_COLUMN, [key]: cell }));

let count = 50;
/** Its input has an `id` and a `text`. */
function fed(name, texts, settings, columns, more?) {
  const source = `tFixedFlowInput_${(count += 1)}`;
  const INTABLE = texts.map((text, at) => ({ id: at + 1, text: java(text) }));
  return [
    node(source, { USE_INTABLE: true, INTABLE }, schema(['id Integer', 'text'])),
    connect(source, name, `in${count}`),
    saved(name, { FIELD: 'text', NORMALIZE_COLUMN: 'text', ...settings }, columns, more),
  ].flat();
}

const normalized = (number, texts, settings) => fed(`tNormalize_${number}`, texts, settings, ['id Integer', 'text']);
const TABLE = {
  USE_INTABLE: true,
  INTABLE: [
    { n: '1', s: '"${a}"' },
    { n: '', s: 'context.city' },
  ],
};

let run;
beforeAll(async () => {
  const rejects = { rejects: true };
  const NEW = ['id Integer', 'n Integer', 's'];
  const REGEX = java(String.raw`(?<n>\d+)([a-z]*)`);
  const parts = [
    context({ city: 'Lyon', times: ['Integer', 2] }),
    saved(
      'tFixedFlowInput_1',
      { NB_ROWS: 2, VALUES: values({ n: 'Numeric.sequence("s", 5, 1)', s: '"in " + context.city', f: '0.1f' }) },
      ['n Integer', 's', 'f Float'],
    ),
    saved('tFixedFlowInput_2', { ...TABLE, NB_ROWS: 'context.times' }, ['n Long!', 's']),
    saved('tFixedFlowInput_3', { USE_INLINECONTENT: true, INLINECONTENT: '+1;1;x\r\n\r\n ;yes' }, [
      'n Integer',
      'b Boolean',
      ['s', { defaultValue: '"d"' }],
    ]),
    saved(
      'tRowGenerator_1',
      { NB_ROWS: 40, VALUES: values({ n: 'Numeric.sequence("g", 1, 1)', s: '"a,b", "c"', i: '1, 2' }, 'ARRAY') },
      ['n Integer', 's', 'i Integer!'],
    ),
    fed(
      'tExtractDelimitedFields_1',
      ['1| a |more', null, 'x|b', '2'],
      { FIELDSEPARATOR: java('\\|'), TRIM: true },
      NEW,
    ),
    fed(
      'tExtractDelimitedFields_2',
      ['1;a', null, 'x;b'],
      { IGNORE_SOURCE_NULL: false, CHECK_FIELDS_NUM: true },
      NEW,
      rejects,
    ),
    fed('tExtractPositionalFields_1', ['12 ab', '1', '34'], { PATTERN: '"2,*"' }, [...NEW, 'text']),
    fed('tExtractPositionalFields_2', ['12ab', '1'], { PATTERN: '"2,1"', CHECK_FIELDS_NUM: true }, NEW, rejects),
    fed('tExtractRegexFields_1', ['1a 2', 'none', null], { REGEX }, NEW),
    fed('tExtractRegexFields_2', ['1a', 'none', null], { REGEX }, NEW, rejects),
    normalized(1, ['a,,b,', null, ''], { DISCARD_TRAILING_EMPTY_STR: false }),
    normalized(2, ['a 1 a2b3', null, '', '45'], {
      ITEMSEPARATOR: java('\\d'),
      DISCARD_TRAILING_EMPTY_STR: true,
      TRIM: true,
      DEDUPLICATE: true,
    }),
    normalized(3, ['"a,\\"b",c,', null], {
      CSV_OPTION: true,
      TRIM: false,
      ESCAPE_CHAR: 'ESCAPE_MODE_BACKSLASH',
      DISCARD_TRAILING_EMPTY_STR: true,
    }),
    normalized(4, [' a ,'], { CSV_OPTION: true, DISCARD_TRAILING_EMPTY_STR: true }),
  ];
  run = await runWell(parts);
});

test.each([
  ['computes a single row anew each time', 'tFixedFlowInput_1.out', ['5;in Lyon;0.1', '6;in Lyon;0.1']],
  ['repeats a table, whose text stays text', 'tFixedFlowInput_2.out', ['1;${a}', '0;Lyon', '1;${a}', '0;Lyon']],
  ['reads inline content', 'tFixedFlowInput_3.out', ['1;true;x', ';false;d']],
  ['splits by a regular expression, and drops null and bad rows', 'tExtractDelimitedFields_1.out', ['1;1;a', '4;2;']],
  [
    'keeps the copied columns of a reject',
    'tExtractDelimitedFields_2.bad',
    ['2;;;;Column(s) missing - Line: 1', '3;;;;For input string: "x" - Line: 2'],
  ],
  [
    'cuts by position, and empties the column that it cuts',
    'tExtractPositionalFields_1.out',
    ['1;12; ab;', '2;1;;', '3;34;;'],
  ],
  ['rejects text that is too short', 'tExtractPositionalFields_2.bad', ['2;1;;;Column(s) missing - Line: 1']],
  ['gives a row for each match', 'tExtractRegexFields_1.out', ['1;1;a', '1;2;']],
  [
    'rejects text with no match',
    'tExtractRegexFields_2.bad',
    [String.raw`2;;;;none doesn't match regex:(?<n>\d+)([a-z]*)`],
  ],
  ['keeps empty items', 'tNormalize_1.out', ['1;a', '1;', '1;b', '1;', '2;', '3;']],
  ['drops empty items at the end, but not null', 'tNormalize_2.out', ['1;a', '1;b', '2;']],
  ['trims in an old job, and keeps the end', 'tNormalize_4.out', ['1;a', '1;']],
  ['reads quoted items', 'tNormalize_3.out', ['1;a,"b', '1;c', '2;']],
])('%s', (_name, file, lines) => {
  expect(run.lines(file)).toEqual(lines);
});

test('tRowGenerator draws from each list', () => {
  const rows = run.lines('tRowGenerator_1.out').map((line) => line.split(';'));
  const distinct = (at) => [...new Set(rows.map((row) => row[at]))].sort();
  expect([rows.at(-1)[0], distinct(1), distinct(2)]).toEqual(['40', ['a,b', 'c'], ['1', '2']]);
});

test('known values need no map', () => {
  const columns = ['id Integer', 'name', 'price Float'];
  const parts = [rowsNode('tFixedFlowInput_1', columns, ['1;Ann;0.1']), node('tLogRow_1', {}, schema(columns))];
  expect(componentsOf(parts, connect('tFixedFlowInput_1', 'tLogRow_1', 'row1'))).toEqual(['fixed-rows', 'log-rows']);
});

test('a separator that can match nothing is refused', () => {
  expect(refusalOf(normalized(1, ['a'], { ITEMSEPARATOR: '"x*"' }))).toContain('can match no text');
});
