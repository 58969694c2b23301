import { expect, it } from 'vitest';
import { parsed, printed } from '../../../../codegen/talend/java/column-values.ts';
import { translate } from '../../../../codegen/talend/java/translate.ts';
import { Unconvertible } from '../../../../codegen/talend/unconvertible.ts';
import { codeOf, evaluate, SCOPE } from './evaluate.ts';
import { JAVA_RESULTS } from './java-results.ts';

const DAY = 'TalendDate.parseDate("yyyy-MM-dd", "2023/03/31")';

const ROUTINE_RESULTS = [
  ['StringHandling.LEFT(row1.t, 3) + StringHandling.RIGHT(row1.t, 1)', '122 | -3.0 | nullnull'],
  ['routines.StringHandling.LEN(row1.s) + StringHandling.INDEX(row1.s, "$")', '5 | 4 | -2'],
  ['StringHandling.SUBSTR(row1.t, 2, 2) + StringHandling.LPAD(row1.t, 4, "0")', '20012 | 3.-3.50 | nullnull'],
  ['StringHandling.BTRIM(row1.s) + StringHandling.EREPLACE(row1.t, "\\\\d", "#")', ' Ab,c## | é$1-#.## | nullnull'],
  ['StringHandling.RTRIM("") + TalendString.talendTrim(row1.t, \'0\', -1)', 'null12 | null-3.5 | nullnull'],
  ['Numeric.sequence("s", 10, -2)', '10 | 8 | 6'],
  ['Numeric.convertImpliedDecimalFormat("9V99", row1.t)', '0.12 | -0.035 | !'],
  ['Relational.ISNULL(row1.i) ? "none" : Mathematical.FFIX(row1.i / 3.0, 2)', '2.33 | -7.1582788267E8 | none'],
  ['TalendDate.formatDate("yy-MM-dd HH", TalendDate.addDate(row1.w, -12, "MM"))', '23-02-28 17 | 98-12-26 00 | !'],
  ['TalendDate.addDate("31.01.2024", "dd.MM.yyyy", row1.n, "MM")', '31.03.2024 | 31.12.2023 | 31.01.2024'],
  [`TalendDate.diffDate(row1.w, ${DAY}, "MM")`, '11 | -279 | -638'],
  [`TalendDate.diffDateFloor(row1.w, ${DAY}, "yyyy")`, '0 | -23 | -53'],
  [`TalendDate.compareDate(row1.w, ${DAY}, "MM")`, '-1 | 1 | -1'],
  [
    'TalendDate.getPartOfDate("HOUR", row1.w) + "/" + TalendDate.getPartOfDate("DAY_OF_WEEK", row1.w)',
    '5/5 | 0/1 | 0/0',
  ],
  ['TalendDate.isDate(row1.t, "MM")', 'true | false | false'],
  ['ParserUtils.parseTo_Date(row1.n > 0 ? "1.2.2020 x" : " ", "d.M.yyyy")', '! | null | null'],
];

it("expressions and Talend's routines pass the checker, and give what they give in Java", async () => {
  const table = [...JAVA_RESULTS, ...ROUTINE_RESULTS];
  const results = await evaluate(table.map(([source]) => source));
  expect(table.map(([source], at) => [source, results[at]])).toEqual(table);
});

it.each([
  ['row1.i == null ? 0 : row1.i', 'row.i ?? 0'],
  ['row1.s != null && row1.s.startsWith("a")', 'row.s !== null && row.s.startsWith("a")'],
  ['!"a".equals(row1.s)', 'row.s !== "a"'],
  ['row1.n + ": " + row1.s', '`${row.n}: ${row.s ?? "null"}`'],
  ['row1.n * row1.n + 1;', 'Java.int(row.n * row.n + 1)'],
  ['row1.d * row1.n', 'row.d! * row.n'],
  ['row1.p.add(new BigDecimal("1.50"))', 'row.p! + 1.50'],
  ['row9.id', 'context.row9_id'],
])('%s reads as %s', (source, code) => {
  expect(codeOf(source)).toBe(code);
});

it('knows constants, and the pieces of text that only joins variables', () => {
  const constants = [
    '"a" + 1 + \'b\' + 2.0f + null',
    '7 / 2 * 1.5',
    'Integer.parseInt("12")',
    'java.io.File.separator',
  ];
  expect(constants.map((source) => translate(source, SCOPE).constant)).toEqual(['a1b2.0null', 4.5, 12, '/']);
  const path = 'context.getProperty("dir") + "/" + ((String) globalMap.get("file")).toString()';
  expect(translate(path, SCOPE).pieces).toEqual([{ variable: 'dir' }, '/', { variable: 'file' }]);
  expect(translate('context.dir.trim() + "/"', SCOPE).pieces).toBeUndefined();
});

it.each([
  ['row1.s +', 'not a Java expression'],
  ['1; System.exit(1)', 'not a Java expression'],
  ['3000000000', 'not valid Java'],
  ['row1.s == "a"', 'Use `equals`'],
  ['row1.i != Integer.valueOf(500)', 'Use `equals`'],
  ['MyRoutine.clean(row1.s)', '`MyRoutine.clean` is a routine'],
  ['row1.s.hashCode()', '`String.hashCode()` has no equal'],
  ['row1.nope', 'no column `nope`'],
  ['(String) row1.i', 'cannot cast an Integer'],
  ['row1.n > 0 ? "a" : 1', '`?:` on String and Integer'],
  ['"" + row1.p', 'how many decimals'],
  ['row1.p.equals(row1.p)', 'how many decimals'],
  ['row1.s.matches("a++")', 'regular expression'],
  ['TalendDate.formatDate("yyyy-qq", row1.w)', 'cannot have qq'],
  ['TalendDate.parseDate("HH:mm Z", row1.s)', 'keeps the zone'],
  ['globalMap.get(row1.s)', 'must be fixed'],
  ['System.getenv("HOME")', 'context variable'],
])('refuses %s', (source, reason) => {
  expect(() => codeOf(source)).toThrow(Unconvertible);
  expect(() => codeOf(source)).toThrow(reason);
});

it('keeps text in quotes out of its messages', () => {
  expect(() => codeOf('"tiger" +')).toThrow(/^`"…" \+`/);
});

it("reads and prints a column's values with its marks, its precision and its pattern", async () => {
  const marks = { thousands: '.', decimal: ',' };
  const cases = [
    ['Double', '1.234,5', '1.234,5', marks],
    ['Long', '-123.456', '-123.456', marks],
    ['BigDecimal', '1.234,565', '1.234,57', marks, { precision: 2 }],
    ['DecimalText', '1.50E+3', '1500'],
    ['Byte', '0x1F', '31'],
    ['Integer', ' 1', '!'],
    ['Boolean', '1', 'true'],
    ['Character', 'xyz', 'x'],
    ['List', '[a,b]', '[a, b]', { listSeparator: ',' }],
    ['byte[]', 'é', 'é'],
    ['Date', '30-02-2024', '01-03-2024'],
    ['Date', '30-02-2024', '!', { strictDates: true }],
  ];
  const values = cases.map(([type, text, , options, more]) => {
    const column = { name: 'a', type, nullable: true, ...more };
    const field = translate(`row1.s == null ? null : "${text}"`, SCOPE);
    return printed(parsed(field, column, options), column, options);
  });
  expect(await evaluate(values)).toEqual(cases.map(([, , text]) => `${text} | ${text} | null`));
});
