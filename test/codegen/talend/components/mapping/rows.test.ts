import { beforeAll, describe, expect, it } from 'vitest';
import { refusalOf } from '../../import-job.ts';
import { schema } from '../../item.ts';
import { linesOf, nodesOf, subjob } from './parts.ts';

const PEOPLE = ['name', 'age Integer', 'score Float'];
const people = [PEOPLE, ['Ann;30;0.1', 'bob;;2.5', 'Cy;7;']];
const REJECT_COLUMNS = ['errorCode', 'errorMessage'];

/** Keeps an empty field as empty text. */
const fields =
  (...names) =>
  (line) =>
    Object.fromEntries(line.split(';').map((field, at) => [names[at], `"${field}"`]));

const where = (INPUT_COLUMN, OPERATOR, RVALUE, FUNCTION = '') => ({ INPUT_COLUMN, FUNCTION, OPERATOR, RVALUE });
const LOWER = '$source == null? false : $source.toLowerCase().compareTo($target) $operator 0';
const filterRow = (name, settings, reject?) =>
  subjob(
    'tFilterRow',
    settings,
    { [`${name}In`]: people },
    {
      [name]: [PEOPLE, 'FILTER'],
      ...(reject && { [reject]: [['name', 'errorMessage'], 'REJECT'] }),
    },
  );

const swap = (SEARCH_PATTERN, REPLACE_STRING, more = {}) => ({
  INPUT_COLUMN: 'text',
  SEARCH_PATTERN,
  REPLACE_STRING,
  WHOLE_WORD: false,
  CASE_SENSITIVE: true,
  ...more,
});
const replace = (name, settings) =>
  subjob(
    'tReplace',
    { STRICT_MATCH: true, ...settings },
    { [`${name}In`]: [['text'], ['a.b', 'A.B', 'axb', 'É é']] },
    { [name]: [['text']] },
  );

const DAY = ['day Date', { pattern: '"yyyy-MM-dd"' }];
const TYPED = ['n Integer!', 'x Double', 'yes Boolean', DAY];
const texts = [
  ['n', 'x', 'yes', 'day'],
  ['7;1.5;TRUE;2024-02-29', 'b;z;maybe;', ';;;'].map(fields('n', 'x', 'yes', 'day')),
];
const convert = (name, settings, outputs = {}) =>
  subjob('tConvertType', { AUTOCAST: true, ...settings }, { [`${name}In`]: texts }, { [name]: [TYPED], ...outputs });

const rule = (SCHEMA_COLUMN, SELECTED_TYPE, more = {}) => ({
  SCHEMA_COLUMN,
  SELECTED_TYPE,
  DATEPATTERN: '',
  NULLABLE: true,
  MAX_LENGTH: false,
  ...more,
});
const FIELDS = [['a String', { length: 3 }], 'b'];
const comply = (name, settings, lines, ...more) =>
  subjob(
    'tSchemaComplianceCheck',
    { CHECK_ALL: false, ...settings },
    { [`${name}In`]: [FIELDS, lines] },
    {
      [name]: [FIELDS],
      [`${name}Bad`]: [['a', ...REJECT_COLUMNS], 'REJECT'],
    },
    ...more,
  );

const join = (name, settings, outputs = {}) =>
  subjob(
    'tJoin',
    {
      JOIN_KEY: [{ INPUT_COLUMN: 'age', LOOKUP_COLUMN: `${name}Ages.age` }],
      USE_LOOKUP_COLS: true,
      LOOKUP_COLS: [{ OUTPUT_COLUMN: 'rank', LOOKUP_COLUMN: 'rank' }],
      ...settings,
    },
    {
      [`${name}In`]: people,
      [`${name}Ages`]: [
        ['age Integer', 'rank Integer!'],
        ['30;1', '30;2', ';3'],
      ],
    },
    { [name]: [['who', 'rank Integer!']], ...outputs },
  );

describe('the components that choose and change rows', () => {
  let lines;
  beforeAll(async () => {
    lines = await linesOf(
      filterRow('both', { CONDITIONS: [where('age', '!=', '"7"'), where('name', '==', '"ann"', LOWER)] }, 'neither'),
      filterRow('either', {
        LOGICAL_OP: '||',
        CONDITIONS: [where('score', '==', '0.1')],
        USE_ADVANCED: true,
        ADVANCED_COND: 'input_row.age == null // none',
      }),
      subjob(
        'tFilterRow',
        {
          CONDITIONS: [
            where('yes', '==', 'true'),
            where('letter', '>', "'a'"),
            where('day', '<', 'TalendDate.parseDate("yyyy", "2025")'),
            where('price', '>=', '1.50'),
            where('n', '==', '1', 'Math.abs($source) $operator $target'),
            where('name', '==', '"A.*"', '$source == null? false : $source.matches($target) $operator true'),
            where('name', '==', "'a'", '$source == null? false : $source.toLowerCase().charAt(0) $operator $target'),
            where('name', '>', '2', '$source == null? false : $source.length() $operator $target'),
          ],
        },
        {
          kindsIn: [
            ['name', 'yes Boolean', 'letter Character', DAY, 'price BigDecimal', 'n Integer!'],
            ['Ann;true;b;2024-12-31;1.5;-1', ';;;;;1'],
          ],
        },
        { kinds: [['name'], 'FILTER'] },
      ),
      replace('fixed', { SUBSTITUTIONS: [swap('"."', '"$"'), swap('"AXB"', 'null', { CASE_SENSITIVE: false })] }),
      replace('folded', { SUBSTITUTIONS: [swap('"é"', '"$"', { CASE_SENSITIVE: false })] }),
      replace('regex', {
        STRICT_MATCH: false,
        SUBSTITUTIONS: [swap('"a.b"', '"(c)"', { WHOLE_WORD: true, CASE_SENSITIVE: false })],
        ADVANCED_MODE: true,
        ADVANCED_SUBST: [{ INPUT_COLUMN: 'text', SEARCH_COLUMN: '"\\\\((.)\\\\)"', REPLACE_COLUMN: '"$1$1"' }],
      }),
      convert('typed', {}, { untyped: [['n Integer!', ...REJECT_COLUMNS], 'REJECT'] }),
      convert('emptied', { EMPTYTONULL: true }),
      subjob(
        'tConvertType',
        {
          MANUALTABLE: [
            ['age', 'text'],
            ['score', 'whole'],
            ['age', 'letter'],
            ['age', 'bytes'],
          ].map(([INPUT_COLUMN, OUTPUT_COLUMN]) => ({ INPUT_COLUMN, OUTPUT_COLUMN })),
        },
        { manualIn: [PEOPLE, ['Ann;65;2.9', 'bob;;']] },
        { manual: [['name', 'text', 'whole Long!', 'letter Character', 'bytes byte[]']] },
      ),
      comply(
        'custom',
        {
          CHECKCOLS: [
            rule('a', 'Integer', { NULLABLE: false, MAX_LENGTH: true }),
            rule('b', 'Date', { DATEPATTERN: '"yyyy-MM-dd"' }),
          ],
        },
        ['12;', 'abcd;2024-01-01', ';2023-02-29'].map(fields('a', 'b')),
      ),
      comply(
        'other',
        { CHECK_ANOTHER: true },
        ['-1.50;', '1.55;', '123;'],
        schema([['x BigDecimal', { length: 3, precision: 1 }]], 'OTHER'),
      ),
      comply('cut', { CHECK_ALL: true, SUB_STRING: true }, ['abcd;efgh']),
      join('left', {}),
      join('inner', { USE_INNER_JOIN: true }, { lonely: [['who', 'rank Integer!'], 'REJECT'] }),
      subjob(
        'tSplitRow',
        { COL_MAPPING: [{ text: 'splitIn.name' }, { text: '"" + splitIn.age' }] },
        { splitIn: people },
        { split: [['text']] },
      ),
      subjob(
        'tUnite',
        {},
        {
          second: [['a', 'b Integer'], ['y;2'], { lineStyle: 10, mergeOrder: 2 }],
          first: [['z'], ['x'], { lineStyle: 10, mergeOrder: 1 }],
        },
        { united: [['a', 'b Integer']] },
      ),
      subjob('tFilterColumns', {}, { fewerIn: people }, { fewer: [['age Integer', 'name', 'new Integer!']] }),
      subjob(
        'tFilterColumns',
        {},
        { oddIn: [['a', 'b Object'], [{ a: '"x"', b: 'new Object()' }]] },
        { even: [['a']] },
      ),
      subjob('tReplicate', {}, { copyIn: [['a'], ['x']] }, { one: [['a']], two: [['a']] }),
      subjob('tSampleRow', { RANGE: '"1,3..9"' }, { someIn: people }, { some: [['name']] }),
      subjob('tSampleRow', { RANGE: '"2..2"' }, { middleIn: people }, { middle: [['name']] }),
    );
  }, 60_000);

  it('tFilterRow fails null for every operator, and tells each condition that failed', () => {
    expect(lines.both).toEqual(['Ann;30;0.1']);
    const message = 'age.compareTo("7") != 0 failed| name.toLowerCase().compareTo("ann") == 0 failed';
    expect(lines.neither).toEqual([`bob;${message}`, `Cy;${message}`]);
    expect(lines.kinds).toEqual(['Ann']);
    expect(lines.either).toEqual(['Ann;30;0.1', 'bob;;2.5']);
  });

  it('tReplace takes text as it is, or as a regular expression', () => {
    expect(lines.fixed).toEqual(['a$b', 'A$B', '', expect.any(String)]);
    expect(lines.folded[3]).toMatch(/^[^$] \$$/);
    expect(lines.regex.slice(0, 3)).toEqual(['cc', 'cc', 'cc']);
  });

  it('tConvertType tells every column that failed, and drops the row if there is no reject', () => {
    expect(lines.typed).toEqual(['7;1.5;true;2024-02-29']);
    expect(lines.untyped).toEqual([
      '0;2;n:For input string: "b";x:For input string: "z";yes:Cannot convert "maybe" to Boolean - Line: 1',
      '0;2;n:For input string: "";x:empty String;yes:Cannot convert "" to Boolean - Line: 2',
    ]);
    expect(lines.emptied).toEqual(['7;1.5;true;2024-02-29', '0;;;']);
    expect(lines.manual).toEqual([';65;2;A;A', ';;0;;']);
  });

  it('tSchemaComplianceCheck sums the codes of one column, and gives 16 for several', () => {
    expect(lines.custom).toEqual(['12;']);
    expect(lines.customBad).toEqual([
      'abcd;10;a:wrong type|exceed max length',
      ';16;a:empty or null|wrong type;b:wrong DATE pattern or wrong DATE data',
    ]);
    expect(lines.other).toEqual(['-1.50;']);
    expect(lines.otherBad).toEqual([
      '1.55;8;a:precision Non-matches',
      '123;8;a:invalid Length setting is unsuitable for Precision',
    ]);
    expect(lines.cut).toEqual(['abc;efgh']);
  });

  it('tJoin takes the last match, matches null, and copies by place', () => {
    expect([lines.left, lines.inner, lines.lonely]).toEqual([['Ann;2', 'bob;3', 'Cy;0'], ['Ann;2', 'bob;3'], ['Cy;0']]);
  });

  it('tSplitRow keeps the rows of one row together', () => {
    expect(lines.split).toEqual(['Ann', '30', 'bob', 'null', 'Cy', '7']);
  });

  it('tUnite follows the merge order, and copies by place', () => expect(lines.united).toEqual(['x;', 'y;2']));

  it('tFilterColumns and tReplicate copy by name', () => {
    expect([lines.fewer, lines.one, lines.two]).toEqual([['30;Ann;0', ';bob;0', '7;Cy;0'], ['x'], ['x']]);
  });

  it('leaves out a fixed value that no column could hold, if nothing reads it', () =>
    expect(lines.even).toEqual(['x']));

  it('tSampleRow counts from 1', () => expect([lines.some, lines.middle]).toEqual([['Ann', 'Cy'], ['bob']]));

  it('uses our own components where they give the same rows', () => {
    expect(nodesOf(filterRow('out', { CONDITIONS: [where('age', '>', '18'), where('name', '==', '"Ann"')] }))).toEqual([
      { component: 'filter', condition: 'row.age !== null && row.age > 18 && row.name === "Ann"' },
    ]);
    expect(nodesOf(replace('out', { SUBSTITUTIONS: [swap('"a"', '""')] }))).toEqual([
      { component: 'replace', rules: [{ column: 'text', find: 'a' }] },
    ]);
  });

  it('refuses what it cannot give the rows of', () => {
    expect(refusalOf(filterRow('out', { CONDITIONS: [where('gone', '==', '1')] }))).toContain('the column `gone`');
    expect(refusalOf(subjob('tSampleRow', { RANGE: '"1-5"' }, { a: people }, {}))).toContain('`1-5`');
    expect(refusalOf(subjob('tConvertType', { AUTOCAST: true }, { a: people }, { b: [['age Boolean']] }))).toContain(
      'from Integer to Boolean',
    );
  });
});
