import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { SaxesParser } from 'saxes';
import { expect, it } from 'vitest';
import { findTests } from '../../../main/job-tests/find-tests.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { COPY, jobText, project } from './command.ts';

const scratch = scratchFolder();

const testsOf = (tests: object) =>
  jobText({ millraceTest: 1, job: '../copy.job.json', partitions: [1], given: { load: [{ n: 1 }] }, tests });

it('finds tests, exits by the worst outcome, and writes JUnit XML', async () => {
  const { folder, millrace } = await project(scratch, {
    'copy.job.json': jobText(COPY),
    'tests/a.test.json': testsOf({
      copies: { expect: { a: [{ n: 1 }] } },
      'is <"odd"> & \u0001': { expect: { a: [] } },
    }),
    'tests/b.test.json': testsOf({ idle: {} }),
    'node_modules/other.test.json': '',
  });
  const { exit, stdout } = await millrace('test', '--junit', 'reports/junit.xml');
  expect(exit).toBe(2);
  expect(stdout).toMatch(
    /a\.test\.json\n {2}ok +copies\n {2}FAILED [^]*INVALID idle\n.*\n\n1 passed, 1 failed, 1 invalid\n$/,
  );

  const elements: object[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => elements.push({ tag: name, ...attributes }));
  parser.write(await readFile(path.join(folder, 'reports/junit.xml'), 'utf8')).close();
  expect(elements).toMatchObject([
    { tag: 'testsuites', tests: '3', failures: '1', errors: '1' },
    { tag: 'testsuite', name: path.join('tests', 'a.test.json'), tests: '2', failures: '1', errors: '0' },
    { tag: 'testcase', name: 'copies' },
    { tag: 'testcase', name: 'is <"odd"> & \\u0001' },
    { tag: 'failure', message: '`a` has 1 row: 1 unexpected (+).' },
    { tag: 'testsuite', tests: '1', errors: '1' },
    { tag: 'testcase', name: 'idle' },
    { tag: 'error' },
  ]);

  expect(await millrace('test', 'tests/a.test.json', '--name', 'odd')).toMatchObject({ exit: 1 });
  expect(await millrace('test', '--name', 'copies')).toMatchObject({ exit: 0 });
});

it('refuses a path that has no test, even beside one that has', async () => {
  const { folder } = await project(scratch, { 'a.test.json': '', 'jobs/copy.job.json': '' });
  await expect(findTests([folder, path.join(folder, 'jobs')])).rejects.toThrow('found no .test.json file at');
  await expect(findTests([path.join(folder, 'gone')])).rejects.toThrow('it does not exist');
});
