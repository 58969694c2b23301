import { beforeAll, describe, expect, test } from 'vitest';
import { componentsOf, importedWhole, refusalOf, runChecked, runWell } from '../../import-job.ts';
import { context, item, java } from '../../item.ts';
import { saved } from './parts.ts';

const DAY = ['day Date', { pattern: '"yyyy-MM-dd"' }];
const TYPED = ['id Integer!', 'name', 'price Double', DAY];
const TEXTS = ['a', 'b'];

const delimited = (number, file, settings, columns, more?) =>
  saved(`tFileInputDelimited_${number}`, { FILENAME: java(file), ...settings }, columns, more);

const FILES = {
  'typed.csv': ['1;Ann;2.5;2024-02-30', 'x;Bob;1;', '3;Cy;1,5;2024-01-01', ';Di', '5;Ed;1;2024-01-01;more'],
  'plain.csv': 'title\n\n"a;b"\r\n;\rshort\n\nlast;1\nfooter',
  'quoted.csv': ['"a;""b""";"two\nlines"', ' "c;d"', '"e"junk;f', 'alone'],
  'marks.csv': ' 1.234,5 ||  x ##||##',
  'fixed.txt': ['  7Ann  x', ' ab', '', '012Bo'],
  'latin.txt': { base64: Buffer.from('a;\xa4\n', 'latin1').toString('base64') },
};

describe('a job from before Talend 6', () => {
  let run;
  beforeAll(async () => {
    const formats = [
      { SIZE: '3', PADDING_CHAR: "'0'", ALIGN: "'R'" },
      { SIZE: '*', PADDING_CHAR: "'x'", ALIGN: "'L'" },
    ];
    const marks = { ADVANCED_SEPARATOR: true, THOUSANDS_SEPARATOR: '"."', DECIMAL_SEPARATOR: '","', TRIMALL: true };
    const fixed = { FILENAME: '"fixed.txt"' };
    const parts = [
      context({ mark: ';', top: ['Integer', 2], code: 'ISO-8859-1' }),
      delimited(1, 'typed.csv', {}, TYPED),
      delimited(2, 'typed.csv', { CHECK_FIELDS_NUM: true }, TYPED, { rejects: true }),
      delimited(3, 'plain.csv', { HEADER: 2, FOOTER: 1 }, TEXTS),
      delimited(4, 'plain.csv', { HEADER: 1, LIMIT: 2, REMOVE_EMPTY_ROW: false }, TEXTS),
      delimited(5, 'quoted.csv', { CSV_OPTION: true }, ['a', ['b', { defaultValue: '"none"' }]]),
      delimited(6, 'marks.csv', { ...marks, FIELDSEPARATOR: '"||"', ROWSEPARATOR: '"##"' }, [
        ['n Double', { defaultValue: '9d' }],
        's',
      ]),
      delimited(7, 'absent.csv', {}, TEXTS),
      delimited(
        8,
        'plain.csv',
        { FIELDSEPARATOR: 'context.mark', HEADER: 'context.top', ENCODING: 'context.code', LIMIT: 1 },
        TEXTS,
      ),
      delimited(9, 'latin.txt', {}, ['a', 'b Character']),
      delimited(10, 'typed.csv', { CHECK_FIELDS_NUM: true }, ['a', 'b', 'c', 'd']),
      saved('tFileInputFullRow_1', { FILENAME: '"plain.csv"', HEADER: 1, LIMIT: 2 }, ['line']),
      saved('tFileInputPositional_1', { ...fixed, PATTERN: '"3,5"' }, ['n Integer', 's', 'beyond'], { rejects: true }),
      saved('tFileInputPositional_2', { ...fixed, ADVANCED_OPTION: true, FORMATS: formats, TRIMALL: false }, TEXTS),
      saved('tFileInputRegex_1', { ...fixed, REGEX: java(String.raw`(\d+)(\p{Upper}o)?`) }, ['n Integer', 's'], {
        rejects: true,
      }),
      saved('tFileInputRegex_2', { ...fixed, REGEX: java(String.raw`(\d+)`), HEADER: 1, DIE_ON_ERROR: true }, [
        'n Integer',
      ]),
    ];
    run = await runWell(parts, { files: FILES });
  });

  test.each([
    [
      'drops bad rows, and reads values as Java does',
      'Delimited_1.out',
      ['1;Ann;2.5;2024-03-01', '0;Di;;', '5;Ed;1.0;2024-01-01'],
    ],
    [
      'rejects rows with what was read before the fault',
      'Delimited_2.bad',
      [
        '1;Ann;2.5;;;Unparseable date: "2024-02-30" - Line: 0',
        '0;;;;;For input string: "x" - Line: 1',
        '3;Cy;;;;For input string: "1,5" - Line: 2',
        '0;Di;;;;Column(s) missing - Line: 3',
        '5;Ed;1.0;2024-01-01;;Too many columns - Line: 4',
      ],
    ],
    ['takes quotes for text, and any line end', 'Delimited_3.out', ['"a;b"', ';', 'short;', 'last;1']],
    ['counts empty rows towards the limit', 'Delimited_4.out', [';', '"a;b"']],
    [
      'knows quotes only at the start of a field',
      'Delimited_5.out',
      ['a;"b";two', 'lines', ' "c;d"', 'e;f', 'alone;none'],
    ],
    ['reads long separators and marked numbers', 'Delimited_6.out', ['1234.5;x', '9.0;']],
    ['has no rows from a missing file', 'Delimited_7.out', []],
    ['takes its settings from the context', 'Delimited_8.out', ['"a;b"']],
    ['keeps the bytes of ISO-8859-15', 'Delimited_9.out', ['a;\ufffd']],
    ['drops rows with another number of fields', 'Delimited_10.out', FILES['typed.csv'].slice(0, 3)],
    ['reads whole rows', 'FullRow_1.out', ['"a;b"', ';']],
    ['cuts fields by a pattern', 'Positional_1.out', ['7;Ann;', '12;Bo;']],
    ['rejects a bad field by position', 'Positional_1.bad', [';;;;For input string: "ab" - Line: 1']],
    ['takes padding off one side', 'Positional_2.out', ['  7;Ann  ', ' ab;', '12;Bo']],
    ['reads the groups of a regular expression', 'Regex_1.out', ['7;', '12;Bo']],
    ['rejects what does not match', 'Regex_1.bad', [";;;Line doesn't match:  ab - Line: 1"]],
    ['never dies of what does not match', 'Regex_2.out', ['12']],
  ])('%s', (_name, file, lines) => {
    expect(run.lines(`tFileInput${file}`)).toEqual(lines);
  });

  test('tells of each row that it drops', () => {
    expect(run.stderr).toContain('"x" is not an int');
    expect(run.stderr).toContain('Too many columns');
  });
});

test('a later job refuses an empty primitive, and reads on after a fault', async () => {
  const parts = [delimited(1, 'typed.csv', {}, TYPED, { rejects: true }), delimited(2, 'typed.csv', {}, TYPED)];
  const text = item(parts).replace(' defaultContext=', ' jobType="Standard" defaultContext=');
  const { lines, exit, stderr } = await runChecked(importedWhole(text).job, { files: FILES });
  expect(exit, stderr).toBe(0);
  const cause = 'Details: java.lang.NumberFormatException: For input string:';
  expect(lines('tFileInputDelimited_1.bad')).toEqual([
    `0;Bob;1.0;;;Couldn't parse value for column 'id' in 'out1_21', value is 'x'. ${cause} "x" - Line: 1`,
    `3;Cy;;2024-01-01;;Couldn't parse value for column 'price' in 'out1_21', value is '1,5'. ${cause} "1,5" - Line: 2`,
    expect.stringMatching(/^0;Di;;;;Value is empty for column : 'id' in 'out1_21' connection.* - Line: 3$/),
  ]);
  expect(lines('tFileInputDelimited_2.out')).toEqual(['1;Ann;2.5;2024-03-01', '5;Ed;1.0;2024-01-01']);
});

test('copying a file of text takes one reader and one writer', () => {
  expect(componentsOf(delimited(1, 'in.csv', { HEADER: 1 }, TEXTS))).toEqual(['read-csv', 'write-csv']);
});

test('a reader that dies on error has no way out for bad rows', () => {
  const parts = delimited(1, 'in.csv', { DIE_ON_ERROR: true }, ['n Integer']);
  expect(componentsOf(parts)).toEqual(['read-csv', 'map', 'write-csv']);
});

test.each([
  [{ UNCOMPRESS: true }, 'zip archive'],
  [{ RANDOM: true }, 'random rows'],
  [{ ROWSEPARATOR: '";;"' }, 'overlap'],
])('%j is refused', (settings, reason) => {
  expect(refusalOf(delimited(1, 'in.csv', settings, TEXTS))).toContain(reason);
});
