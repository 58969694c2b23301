import { expect, test } from 'vitest';
import { listFiles } from '../../../runtime/files/list-files.ts';
import { stagingName } from '../../../runtime/files/write/staging-name.ts';
import { FakeSubjob } from './fake-subjob.ts';

const NAMES = ['a1.csv', 'a[1].csv', 'B.csv', 'sales (1).csv', '[2024]/x.csv', '2/x.csv', 'd.csv/y.txt', '.own'];

async function list(path: string) {
  const subjob = new FakeSubjob(Object.fromEntries([...NAMES, stagingName()].map((name) => [name, ''])));
  return (await listFiles(subjob, 'load', path)).map(({ name }) => name);
}

test.each([
  ['*.csv', ['B.csv', 'a1.csv', 'a[1].csv', 'sales (1).csv']],
  ['a[1].csv', ['a[1].csv']],
  ['sales (?).csv', ['sales (1).csv']],
  ['[2024]/*.csv', ['[2024]/x.csv']],
  ['**/x.csv', ['2/x.csv', '[2024]/x.csv']],
  ['./{B,a1}.csv', ['./B.csv', './a1.csv']],
  ['.*', ['.own']],
])('%s lists its files in name order', async (path, names) => {
  expect(await list(path)).toEqual(names);
});

test.each([
  ['none.csv', 'load: none.csv does not exist'],
  ['none/*.csv', 'load: none/*.csv matches no file'],
  ['2', 'load: 2 is a folder. Name a file, or several, as in 2/*.csv.'],
])('%s is an error', async (path, message) => {
  await expect(list(path)).rejects.toThrow(message);
});
