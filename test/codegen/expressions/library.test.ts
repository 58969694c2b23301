import { readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { runtimeFiles } from '../../../codegen/bundle/bundle.ts';
import { LIBRARY_FUNCTIONS, LIBRARY_NAMESPACES } from '../../../codegen/check/expressions/library/table.ts';
import { compileEach } from '../../../codegen/check/expressions/remembered.ts';
import { generateBareCode } from '../../../codegen/pipeline.ts';
import { runtimeFolder } from '../../../main/app-paths.ts';
import * as runtime from '../../../runtime/index.ts';
import { functionReference } from '../../../scripts/function-reference.ts';
import { columns, job, output, read, through } from '../../support/job-parts.ts';
import { compileJob, writeFiles } from '../../support/run-job.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { typeErrors } from '../../support/type-errors.ts';
import { checkIn, messagesOf, runIn } from './in-project.ts';

const folder = scratchFolder();
const SPECS = ['wide int', 'long decimal(38,18)', 'half double', 'day date', 'noText string?', 'noInt int?'];
const FILES = {
  'in.csv': [
    'wide,long,half,day,noText,noInt',
    '9007199254740993,12345678901234567890.123456789012345678,1.005,2024-02-29,,',
  ],
};
const mapOf = (specs: string[]) => through(SPECS, { component: 'map', outputs: [output('out', specs)] });

it('the table and the reference page are current: `npx tsx scripts/function-reference.ts` writes them', async () => {
  for (const [file, text] of await functionReference()) expect(readFileSync(file, 'utf8')).toBe(text);
  const exported = LIBRARY_NAMESPACES.flatMap((space) => Object.keys(runtime[space]).map((name) => `${space}.${name}`));
  expect(LIBRARY_FUNCTIONS.map(({ name }) => name).sort()).toEqual(exported.sort());
  expect(LIBRARY_FUNCTIONS.filter(({ name, description, example }) => !description || !example.includes(name))).toEqual(
    [],
  );
});

describe('in a job', () => {
  const claims = [
    ...LIBRARY_FUNCTIONS.map(({ example }) => example.split(' → ')).map(([call, result]) =>
      result === undefined ? `String(${call}) !== ""` : `(${call}) === ${result}`,
    ),
    'String(Numbers.round(a.long, 17)) === "12345678901234567890.12345678901234568"',
    'Numbers.div(a.wide * 2, 2) === a.wide',
    'Numbers.round(a.half, 2) === 1.01',
    'a.wide * Dates.day(a.day) === 261208778387488797',
    'Text.join("|", a.wide, a.noInt, a.noInt ?? a.wide) === "9007199254740993|9007199254740993"',
    'Hashes.of(a.wide) !== Hashes.of(a.wide - 1)',
    'Numbers.greatest(a.noInt, a.wide, a.half) === a.wide',
    'Text.upper(a.noText) === null && Dates.add(a.day, a.noInt, "day") === null',
    '(Numbers.round(a.noInt) ?? 0.1) + 0.2 === 0.3',
    'Numbers.round(2.5, undefined, "half-even") === 2',
    '["a", "b"].map((Text) => Text.length).join() === "1,1"',
  ];
  const all = mapOf(claims.map((claim, at) => `c${at} boolean = ${claim}`));
  let values: string[];
  beforeAll(async () => {
    const result = await runIn(all, FILES);
    expect(result.failure).toBeUndefined();
    values = result['out.csv'][0].split(',');
  });

  it('every example holds, exact numbers stay exact, and null gives null', () => {
    expect(claims.filter((_claim, at) => values[at] !== 'true')).toEqual([]);
  });

  it('their generated code passes strict TypeScript', async () => {
    await writeFiles(folder, {
      ...(await runtimeFiles(runtimeFolder)),
      'job.ts': generateBareCode(checkIn(all), 'job'),
    });
    expect(typeErrors([path.join(folder, 'job.ts')])).toEqual([]);
  });
});

it('a link, a variable or a column may have the name of a namespace', async () => {
  const step = {
    component: 'map',
    vars: [{ name: 'Dates', value: 'Dates.year(Text.day)' }],
    outputs: [output('Numbers', ['Numbers int = Numbers.sum(vars.Dates, Text.wide)'])],
  };
  const named = job({ Dates: read('in.csv', ...SPECS), step }, { Text: 'Dates > step', Numbers: 'step > out.csv' });
  expect(await runIn(named, FILES)).toMatchObject({ 'out.csv': ['9007199254743017'] });
});

it('a script has only the functions that its job calls', async () => {
  const { script } = await compileJob(mapOf(['y int = Dates.year(a.day)']));
  expect(script.match(/function (dayOf|addWorkdays|soundex|hmac|zoneRules)\b/g)).toEqual(['function dayOf']);
});

it.each([
  ['Text.lft("a", 1)', '`Text` has no function `lft`. Did you mean `left`?'],
  ['["a"].map(Text.trim)[0]', '`Text.trim` can only be called.'],
  ['String(Text)', '`Text` is a set of functions.'],
  ['Text.left(a.wide, 1)', '`Text.left` cannot take `a.wide` for `text`, which is `string`.'],
  ['Dates.add(a.day, 1, "days")', 'for `unit`, which is `"year" | "quarter"'],
  ['Text.upper(a.noText).trim()', '`Text.upper(a.noText)` can be null.'],
  ['Dates.format(a.day, "YYYY-MM-dd")', 'has YYYY, the year of a week: the year is yyyy.'],
  ['Dates.parseDate("", "yyyyMMdd", "dd.mm.yyyy")', 'The pattern `dd.mm.yyyy` has no month'],
  ['Zones.now("IST")', '`IST` is not a time zone'],
  ['String(Numbers.sum(...[1, 2]))', 'takes its numbers one by one'],
  ['TalendDate.addDate(a.day, 1, "dd")', '`TalendDate` is not known here. Use `Dates.add`.'],
])('%s is refused before anything runs', (source, says) => {
  expect(messagesOf(mapOf([`v string = ${source}`]))).toEqual([expect.stringContaining(says)]);
});

it('offers the column type that suits a call', () => {
  const suited = {
    'Dates.add(a.day, 1, "day")': 'date',
    'Dates.add(a.day, 1, "hour")': 'timestamp',
    'Dates.parseTime("", "HH")': 'time',
    'Dates.year(a.day) + 1': 'int',
    'Numbers.round(a.half, 2)': 'decimal(18,2)',
    'Numbers.sum(a.long, null)': 'decimal(38,18)',
    'Numbers.sequence("n")': 'int',
    'Text.left(a.day, 4)': 'string',
  };
  const rows = [{ name: 'a', columns: columns(...SPECS) }];
  const requests = Object.keys(suited).map((source) => ({ source, path: [], use: { kind: 'column' }, rows }));
  expect(compileEach(requests, []).map(({ type }) => type)).toEqual(Object.values(suited));
});
