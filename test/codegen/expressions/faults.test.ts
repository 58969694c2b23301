import { describe, expect, it } from 'vitest';
import { job, output, read, through } from '../../support/job-parts.ts';
import { checkOf } from '../../support/run-job.ts';
import { evaluationJob } from './evaluation.ts';

const REFUSED: Record<string, [source: string, type: string, says: string][]> = {
  'a name that does not exist': [
    ['a.sevn', 'int', '`a` has no column `sevn`. Did you mean `seven`?'],
    ['a["unit price"]', 'int', 'Did you mean `Unit price`?'],
    ['a.constructor', 'json', '`a` has no column `constructor`.'],
    ['seven + 1', 'int', '`seven` is not known here. Did you mean `a.seven`?'],
    ['row.seven', 'int', '`row` is not known here. It can read `a`, `context` and `vars`.'],
    ['context.rat', 'int', '`context` has no variable `rat`. Did you mean `rate`?'],
    ['vars.totl', 'int', 'No variable `totl` is defined above. Did you mean `total`?'],
    ['error', 'string', '`error` is not known here.'],
    ['process.env.HOME', 'string', '`process` is not known here.'],
    ['exact.plus(1, 2)', 'int', '`exact` is not known here.'],
    ['arguments[0]', 'int', '`arguments` is not known here.'],
    ['a.text.toUppercase()', 'string', "Did you mean 'toUpperCase'?"],
  ],
  'an unguarded null': [
    ['a.noInt + 1', 'int', '`a.noInt` can be null. Use `(a.noInt ?? 0)`, or test for null first.'],
    ['a.noInt > 1', 'boolean', '`a.noInt` can be null.'],
    ['-vars.maybe', 'int', '`vars.maybe` can be null.'],
    ['Math.round(a.noInt)', 'int', '`a.noInt` can be null.'],
    ['a.noText.trim()', 'string', 'Use `(a.noText ?? "")`'],
    ['a.noText?.length * 2', 'int', '`a.noText?.length` can be null.'],
    ['"x" + a.noText', 'string', '`a.noText` can be null.'],
    ['`${a.noInt}`', 'string', '`a.noInt` can be null.'],
  ],
  'a wrong type': [
    ['a.text * 2', 'int', '`a.text` is not a number. Convert it with Number(…).'],
    ['a.seven === "7"', 'boolean', "the types 'number' and 'string' have no overlap"],
    ['a.day > 20240101', 'boolean', "cannot be applied to types 'string' and 'number'"],
    ['a.seven', 'string', 'It gives a number, but its column is string. Convert it with String(…).'],
    ['a.noInt', 'string', 'Convert it with ?.toString().'],
    ['a.noText', 'int', 'Convert it with Number(…), after a test for null.'],
    ['a.flag ? 1 : "none"', 'int', 'It gives text, but its column is int.'],
    ['new Date(a.day)', 'date', 'It gives an object, but its column is date.'],
    ['Math.abs(a)', 'int', "Argument of type 'row'"],
    ['`${a.text.trim}`', 'string', '`a.text.trim` is a function. To call it, write `a.text.trim()`.'],
    ['"row " + a', 'string', '`a` is a whole row.'],
  ],
  'a change to what it reads': [
    ['a.seven = 1', 'int', 'An expression cannot change `a.seven`. To compare, write ===.'],
    ['a.blob.reverse()', 'bytes', '`reverse` would change `a.blob`. Copy it first with .slice().'],
    ['vars.total++', 'int', 'cannot change `vars.total`'],
    ['(a.seven as any) += 1', 'int', 'cannot change `a.seven`'],
    ['(a = JSON.parse("1")).seven', 'int', 'cannot change `a`'],
  ],
  "a result that depends on the machine's locale": [
    ['a.text.localeCompare("x")', 'int', '`localeCompare` would depend on the machine'],
    ['new Date(a.day).toString()', 'string', 'Use toISOString().'],
    ['`${new Date(a.day)}`', 'string', 'Use toISOString().'],
    ['a.price.toLocaleString([])', 'string', 'would depend on the machine'],
    ['a.price.toLocaleString()', 'string', 'Give it one, such as "en-US".'],
    ['new Intl.NumberFormat(undefined).format(1)', 'string', '`NumberFormat` would depend on the machine'],
  ],
  'text that is not one expression': [
    ['1,5', 'double', 'The decimal mark is a point.'],
    ['a.seven >', 'boolean', 'It ends too early'],
    ['"abc', 'string', 'It ends too early'],
    ['1 /*', 'int', 'It ends too early'],
    [' ', 'int', 'It is empty.'],
    ['a.seven > 1 AND a.flag', 'boolean', 'at `AND a.flag`. Expressions are TypeScript: use &&'],
    ['a.seven <> 1', 'boolean', 'use &&, ||, !, === and !==.'],
    ['a.Unit price', 'int', 'is written in quotes: row["Unit price"].'],
    ['a.seven; 1', 'int', 'It is not valid TypeScript at `; 1`.'],
    ['1); globalThis.x = (1', 'int', 'Its brackets do not match.'],
    ['1) + (1', 'int', 'Its brackets do not match.'],
  ],
};

const diagnose = (checked: object) => checkOf(checked).outline.diagnostics;

describe.each(Object.entries(REFUSED))('%s is refused before anything runs', (_fault, group) => {
  for (const [source, type, says] of group) {
    it(`${source} as ${type}`, () => {
      expect(diagnose(evaluationJob([[source, type]]))).toMatchObject([
        { code: 'invalid-expression', node: 'step', message: expect.stringContaining(says) },
      ]);
    });
  }
});

describe('a condition', () => {
  const filter = (condition: string) => through(['n int', 's string?'], { component: 'filter', condition });

  it.each([
    ['row.n', 'It gives a number, but a condition must be true or false.'],
    ['row.s?.startsWith("a")', 'Use `(row.s?.startsWith("a") ?? false)`'],
    ['a.n > 1', '`a` is not known here. It can read `row` and `context`.'],
    ['vars.x', '`vars` is not known here.'],
  ])('cannot be %s', (condition, says) => {
    expect(diagnose(filter(condition))).toMatchObject([{ message: expect.stringContaining(says) }]);
  });

  it.each([
    ['a chain', `row.n > ${'1 + '.repeat(3000)}1`],
    ['brackets', `${'('.repeat(20_000)}true${')'.repeat(20_000)}`],
  ])('cannot be %s too deep for the stack', (_shape, condition) => {
    expect(diagnose(filter(condition))).toMatchObject([{ message: expect.stringContaining('operations deep') }]);
  });

  it('is blamed by its setting, its line and the characters at fault', () => {
    const faulty = filter('1 < row.m');
    const line =
      JSON.stringify(faulty, null, 2)
        .split('\n')
        .findIndex((text) => text.includes('row.m')) + 1;
    expect(diagnose(faulty)).toMatchObject([{ node: 'step', path: ['condition'], span: [4, 9], line }]);
  });
});

describe("in a map's expressions", () => {
  const map = (settings: object) =>
    job(
      {
        load: read('in.csv', 'n int', 's string?'),
        other: read('other.csv', 'k int', 'v int'),
        step: {
          component: 'map',
          lookups: [{ link: 'l', keys: [{ column: 'k', value: 'a.n' }] }],
          outputs: [output('out', ['n = a.n'])],
          ...settings,
        },
      },
      { a: 'load > step', l: 'other > step.lookup', b: 'step > out.csv' },
    );
  const oneColumn = (spec: string, settings = {}) => ({ outputs: [output('out', [spec], settings)] });
  const keyed = (value: string) => ({ lookups: [{ link: 'l', keys: [{ column: 'k', value }] }] });
  const later = [
    { name: 'x', value: 'vars.y' },
    { name: 'y', value: '1' },
  ];
  const notNullable = { outputs: [{ name: 'out', columns: [{ name: 's', value: 'a.s', nullable: false }] }] };

  it.each([
    ['a left lookup can be null', oneColumn('v int = l.v + 1'), 'invalid-expression', '`l.v` can be null'],
    ['a computed column names its type', oneColumn('v = a.n + 1'), 'invalid-setting', 'must name a `type`'],
    ['a variable reads only those above', { vars: later }, 'invalid-expression', 'No variable `y` is defined above'],
    ['a key cannot read its own lookup', keyed('l.v ?? 0'), 'invalid-expression', '`l` is not known here'],
    ['a key cannot read variables', keyed('vars.x'), 'invalid-expression', '`vars` is not known here'],
    ["a key has its column's type", keyed('a.s'), 'invalid-setting', "the lookup's key is int"],
    ['null cannot enter a column that refuses it', notNullable, 'invalid-expression', '`s` is not nullable'],
    ['unmatched reads no lookup', oneColumn('v = l.v', { catches: 'unmatched' }), 'invalid-expression', '`l` is not'],
    [
      'errors reads no variable',
      oneColumn('v int = vars.x', { catches: 'errors' }),
      'invalid-expression',
      '`vars` is not',
    ],
  ])('%s', (_rule, settings, code, says) => {
    expect(diagnose(map(settings))).toMatchObject([{ code, message: expect.stringContaining(says) }]);
  });

  it("an output's filter guards its columns against null", () => {
    const { outline } = checkOf(map(oneColumn('v int = l.v + 1', { filter: 'l.v !== null' })));
    expect(outline.links.b.columns).toEqual([{ name: 'v', type: 'int' }]);
  });

  it('every fault is reported, not only the first', () => {
    expect(diagnose(map({ outputs: [output('out', ['x = a.x', 'y = a.y'])] }))).toHaveLength(2);
  });
});
