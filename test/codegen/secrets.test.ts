import { expect, it } from 'vitest';
import { Variables } from '../../runtime/run/variables.ts';
import { job, output, read, through } from '../support/job-parts.ts';
import { checkOf, runJob } from '../support/run-job.ts';

const SECRET = 'hunter2-"p@ss/word"';
const LONG_SECRET = `hunter2${'0123456789'.repeat(12)}`;
const withSecret = (type = 'string') => ({ context: { token: { type, secret: true } } });
const storing = (type: string, value = 'context.token', ...others: object[]) => ({
  component: 'map',
  outputs: [output('out', [`v ${type} = ${value}`]), ...others],
});

const caught = job(
  {
    load: read('in.csv', 'n int'),
    step: storing('date', undefined, output('bad', ['why string = error'], { catches: 'errors' })),
  },
  { a: 'load > step', b: 'step > out.csv', c: 'step.bad > bad.csv' },
  withSecret(),
);
const logged = job(
  { load: read('in.csv', 'n int'), step: storing('string'), show: { component: 'log-rows' } },
  { a: 'load > step', b: 'step > show' },
  withSecret(),
);

it.each([
  ['a row error', through(['n int'], storing('date'), withSecret()), SECRET, 1],
  ['a row error that cuts it short', through(['n int'], storing('date'), withSecret()), LONG_SECRET, 1],
  [
    "JavaScript's own message",
    through(['n int'], storing('json', 'JSON.parse(context.token)'), withSecret()),
    LONG_SECRET,
    1,
  ],
  ['a missing file', job({ load: read('${token}.csv', 'n int') }, { a: 'load > out.csv' }, withSecret()), 'hunter2', 1],
  ['an errors output', caught, SECRET, 0],
  ['a printed table', logged, SECRET, 0],
])('a secret is starred out of %s', async (_where, leaking, secret, exit) => {
  const result = await runJob(leaking, {
    files: { 'in.csv': ['n', '1'] },
    args: ['--report', 'run.json'],
    env: { MILLRACE_TOKEN: secret },
  });
  const shown = [result.stdout, result.stderr, ...Object.values(result.files)].join('\n');
  expect(result.exit).toBe(exit);
  expect(shown).toContain('***');
  expect(shown).not.toContain('hunter');
});

it('a secret of the wrong type is refused without being shown', async () => {
  const { exit, stderr } = await runJob(through(['n int'], storing('int'), withSecret('int')), {
    args: ['--set', `token=${SECRET}`],
  });
  expect([exit, stderr]).toEqual([2, expect.stringContaining('a bad value for token')]);
  expect(stderr).not.toContain('hunter');
});

it.each([
  ['its value', { context: { token: { type: 'string', secret: true, value: SECRET } } }],
  ['an environment', { ...withSecret(), environments: { prod: { token: SECRET } } }],
])('a secret in %s is refused without being shown', (_where, rest) => {
  const { diagnostics } = checkOf(through(['n int'], storing('string'), rest)).outline;
  expect(diagnostics).toMatchObject([{ code: 'invalid-setting', message: expect.stringContaining('MILLRACE_TOKEN') }]);
  expect(JSON.stringify(diagnostics)).not.toContain('hunter');
});

it('a URL escapes a user name and a password, and nothing else', () => {
  const values = Object.entries({ user: 'a@b', password: 'p:/#%', place: 'db:3306/shop' });
  const variables = new Variables(
    values.map(([name, value]) => ({ name, value, type: 'string', secret: name === 'password' })),
  );
  const url = variables.fillUrl('mysql://${user}:${password}@${place}');
  expect(url).toBe('mysql://a%40b:p%3A%2F%23%25@db:3306/shop');
  expect(variables.redact(url)).toBe('mysql://a%40b:***@db:3306/shop');
});
