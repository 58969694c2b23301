// Evaluates many expressions in one job: each is an output of one map, and gets a copy of one row.

import { parse } from 'csv-parse/sync';
import { job, output, read } from '../../support/job-parts.ts';
import { runJob } from '../../support/run-job.ts';

/** The row `a`: each column with its text. Those whose names start with `no` are null. */
export const ROW = {
  'seven int': '7',
  'minus int': '-7',
  'zero int': '0',
  'wide int': '9007199254740993',
  'most int': '9223372036854775807',
  'least int': '-9223372036854775808',
  'price decimal(8,2)': '19.90',
  'tenth decimal(3,1)': '0.1',
  'long decimal(38,18)': '12345678901234567890.123456789012345678',
  'fine decimal(38,30)': '0.123456789012345678901234567891',
  'half double': '0.5',
  'text string': ' Zoë ',
  'flag boolean': 'true',
  'day date': '2024-02-29',
  'clock time': '08:05:00.250',
  'moment timestamp': '2024-03-31T02:30:00',
  'blob bytes': 'AQID',
  'twin bytes': 'AQID',
  'doc json': '"{""n"":2,""tags"":[""x""]}"',
  'Unit price decimal(5,2)': '2.50',
  'someInt int?': '9007199254740993',
  'someText string?': 'abc',
  'noInt int?': '',
  'noDouble double?': '',
  'noText string?': '',
  'noFlag boolean?': '',
};

const CONTEXT = {
  rate: { type: 'decimal(4,2)', value: 0.19 },
  big: { type: 'int', value: '9007199254740993' },
  since: { type: 'date', value: '2024-01-01' },
};

const VARS = Object.entries({
  total: 'a.seven * a.price',
  third: 'vars.total / 3',
  copy: 'a.wide',
  maybe: 'a.noInt',
  words: 'a.text.trim().split("")',
  mode: '"slow"',
  limit: '5',
  below: '-5',
  huge: '9007199254740993',
  on: 'true',
}).map(([name, value]) => ({ name, value }));

/** An expression and the type of its column. */
export type Evaluated = readonly [source: string, type: string, ...rest: unknown[]];

export function evaluationJob(expressions: readonly Evaluated[]) {
  const outputs = expressions.map(([source, type], at) =>
    output(`e${at}`, [`value ${type} = ${source}`], { filter: `a.at === ${at}` }),
  );
  const failed = output('failed', ['at = a.at', 'error string = error'], { catches: 'errors' });
  const all = [...outputs, failed];
  return job(
    { load: read('in.csv', 'at int', ...Object.keys(ROW)), step: { component: 'map', vars: VARS, outputs: all } },
    { a: 'load > step', ...Object.fromEntries(all.map(({ name }) => [name, `step.${name} > ${name}.csv`])) },
    { context: CONTEXT },
  );
}

/** What each gives: its value as it is written to a file, null, or `error: ` and the row error's cause. */
export async function evaluate(expressions: readonly Evaluated[]): Promise<(string | null)[]> {
  const names = Object.keys(ROW).map((spec) => spec.replace(/ \S+$/, ''));
  const records = expressions.map((_expression, at) => [at, ...Object.values(ROW)].join());
  const { exit, stderr, files } = await runJob(evaluationJob(expressions), {
    files: { 'in.csv': [['at', ...names].join(), ...records] },
    args: ['--partitions', '1'],
    env: { TZ: 'Europe/Berlin', LC_ALL: 'de_DE.UTF-8' },
  });
  if (exit !== 0) throw new Error(stderr);
  const errors = new Map<string, string>(parse(files['failed.csv'], { from: 2 }));
  return expressions.map((_expression, at) => {
    const error = errors.get(String(at));
    if (error !== undefined) return error.replace(`e${at}.value:`, 'error:');
    const text = files[`e${at}.csv`];
    return text === 'value\n\n' ? null : parse(text)[1][0];
  });
}
