import { gives, refused, type Cases } from '../../support/compact-case.ts';
import type { JobCase } from '../../support/job-case.ts';
import { columns, job, output, read, through } from '../../support/job-parts.ts';

const ONE_ROW = { 'in.csv': ['n', '1'] };

/** Writes every variable as a column. Each is `name type`, with its value in the job. */
function shown(variables: Record<string, unknown>, rest: object = {}) {
  const specs = Object.keys(variables);
  const context = Object.fromEntries(
    columns(...specs).map(({ name, type }, at) => [name, { type, value: variables[specs[at]] }]),
  );
  const outputs = [
    output(
      'out',
      columns(...specs).map(({ name, type }) => `${name} ${type} = context.${name}`),
    ),
  ];
  return through(['n int'], { component: 'map', outputs }, { context, ...rest });
}

function badCall(args: string[], says: string, files = {}): JobCase {
  const expect = { diagnostics: [], exit: 2, stderr: [says], files: { 'out.csv': null } };
  return { job: shown({ 'least int': undefined }), files: { ...ONE_ROW, ...files }, args, partitions: [1], expect };
}

export const context: Cases = {
  'each source overrules the weaker ones': gives(
    shown(Object.fromEntries([...'abcde'].map((name) => [`${name} string`, 'job'])), {
      environments: { prod: { b: 'prod', c: 'prod', d: 'prod', e: 'prod' }, test: { a: 'test' } },
    }),
    { ...ONE_ROW, 'values.env': ['# a comment', '', 'd = "file"', 'e=file'] },
    { 'out.csv': ['a,b,c,d,e', 'job,prod,process,file,x=y'] },
    {
      args: ['--set', 'e=first', '--set', 'e=x=y', '--context-file', 'values.env', '--env', 'prod'],
      env: { MILLRACE_C: 'process', MILLRACE_D: 'process', MILLRACE_E: 'process' },
    },
  ),
  'values keep their types and their digits, from a JSON file too': gives(
    shown({
      'id int': 0,
      'rate decimal(4,2)': 0.5,
      'on boolean': true,
      'at timestamp': '2024-01-31T08:05:00',
      'dbName string': 'x',
    }),
    { ...ONE_ROW, 'values.json': '{ "id": 9007199254740993, "on": false }' },
    { 'out.csv': ['id,rate,on,at,dbName', '9007199254740993,0.50,false,2024-01-31 08:05:00,'] },
    { args: ['--context-file', 'values.json'], env: { MILLRACE_DB_NAME: '' } },
  ),
  '${name} fills paths, URLs and table names, and :name is bound in SQL': gives(
    job(
      {
        load: read('${day}/in.csv', 'name string'),
        fill: { component: 'write-db', url: 'sqlite:${day}.db', table: 'people_${n}' },
        dump: {
          component: 'read-db',
          url: 'sqlite:${day}.db',
          query: "select name, ':n' as mark, :n + 1 as next from people_7 where name = :who",
          columns: columns('name string', 'mark string', 'next int'),
        },
      },
      { a: 'load > fill', b: 'dump > out-${day}.csv' },
      {
        context: {
          day: { type: 'date', value: '2024-01-31' },
          n: { type: 'int', value: 7 },
          who: { type: 'string', value: "x' or '1'='1" },
        },
      },
    ),
    { '2024-01-31/in.csv': ['name', 'Ann', "x' or '1'='1"] },
    { 'out-2024-01-31.csv': ['name,mark,next', "x' or '1'='1,:n,8"] },
  ),
  'a variable needs a value': badCall([], 'least has no value'),
  "a value has its variable's type": badCall(['--set', 'least=1.5'], '--set gives a bad value for least'),
  'a misspelt variable is refused': badCall(['--set', 'lest=1'], 'no such variable. It has least'),
  'an unknown environment is refused': badCall(['--env', 'prod'], 'no environment prod'),
  'a missing context file is named': badCall(['--context-file', 'gone.env'], 'gone.env'),
  'a broken context file is named, with its line': badCall(['--context-file', 'x.env'], 'x.env, line 2', {
    'x.env': ['', 'least'],
  }),
  'a bad value in the job is found before the run': refused(
    shown({ 'day date': '31.01.2024' }),
    'invalid-setting',
    '`day`',
  ),
  'an environment sets only known variables': refused(
    shown({ 'day date': '2024-01-31' }, { environments: { prod: { dya: '2024-01-01' } } }),
    'invalid-setting',
    'Did you mean `day`?',
  ),
  'a path inserts only known variables': refused(
    job({ load: read('${day}.csv', 'n int') }, { a: 'load > out.csv' }),
    'invalid-setting',
    '`day`',
  ),
};
