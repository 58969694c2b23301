import { expect, it } from 'vitest';
import { withNewName } from '../../../model/edits/renames.ts';
import { job, read } from '../../support/job-parts.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { tried } from './tried.ts';

const scratch = scratchFolder();

const loading = job(
  {
    load: read('in.csv', 'id int', 'name string(3)?', 'price decimal(5,2)?', 'day date?'),
    store: { component: 'write-db', url: 'sqlite:out.db', table: 't' },
  },
  { rows: 'load > store', refused: 'store.reject > refused.csv' },
  { context: { since: { type: 'date', value: '2024-01-01' } } },
);
const SOUND = { given: { load: [] }, expect: { rows: [] } };
const giving = (load: unknown) => ({ given: { load } });
const expecting = (rows: unknown) => ({ expect: { rows } });

it.each([
  [{ expect: undefined }, 'The test expects nothing.'],
  [{ expect: {} }, 'The test expects nothing.'],
  [{ expects: {} }, 'The test has no setting `expects`. Did you mean `expect`?'],
  [{ fails: ' ' }, '`fails` must be a part of the message'],
  [{ partitions: [] }, '`partitions` must not be empty'],
  [{ expect: { row: [] } }, 'The job has no link `row`. Did you mean `rows`?'],
  [{ expect: { refused: [] } }, 'Only writing shows which rows `store` rejects'],
  [expecting(3), 'Expect a list of rows on `rows`'],
  [expecting({}), 'Nothing is expected of `rows`.'],
  [expecting({ id: 1 }), '`expect.rows` has no setting `id`.'],
  [expecting({ count: 1, rows: [] }), '`rows` has no use beside `count`.'],
  [expecting({ columns: 'named', rows: [{}] }), 'name no column, so none would be compared.'],
  [expecting([{ id: 1, nme: 'a' }]), 'There is no column `nme` in the link `rows`. Did you mean `name`?'],
  [expecting([{ name: 'a' }]), 'This row lacks `id`, which cannot be null in the link `rows`. To compare only some'],
  [expecting([{ id: 1, price: 1.004 }]), '"1.004" has more decimals than decimal(5,2) holds.'],
  [{ given: {} }, '`load` would read real data. Give it rows in "given", or list it in "keep"'],
  [{ keep: ['load'] }, '`load` is both given rows and kept.'],
  [{ keep: ['store'] }, '`store` is no source.'],
  [{ given: { load: [], lod: [] } }, 'The job has no node `lod`. Did you mean `load`?'],
  [{ given: { 'load.rejects': [] } }, '`load` has no port `rejects`. Did you mean `reject`?'],
  [{ given: { 'load.reject': [] } }, '`load.reject` has no link'],
  [{ given: { load: [], 'load.out': [] } }, '`load.out` is given rows twice.'],
  [giving({ id: 1 }), 'must be a list, or an object with a list for each path'],
  [giving('in.csv'), 'The rows of `load` must be a list'],
  [giving([1]), 'A row must be an object'],
  [giving([[1, 'a']]), 'The first line of a table must list the names'],
  [giving([['id', 'id']]), 'The column `id` is listed twice.'],
  [giving([['id', 'name'], [1]]), 'one value for each of the 2 names'],
  [giving([{ id: null }]), 'The column `id` has a bad value: it cannot be null.'],
  [giving([{ id: 1.5 }]), '1.5 has a fraction'],
  [giving([{ id: [1] }]), 'is written as a number, not as an array'],
  [giving([{ id: 1, name: 7 }]), 'is written as text in quotes, not as 7'],
  [giving([{ id: 1, name: 'four' }]), 'too many for string(3)'],
  [giving([{ id: 1, day: '2023-02-29' }]), 'is not a date'],
  [{ context: { sinc: '2024-01-01' } }, 'The job has no variable `sinc`. Did you mean `since`?'],
  [{ context: { since: 5 } }, 'The variable `since` has a bad value'],
  [{ environment: 'prod' }, 'The job has no environment `prod`.'],
])('a test with %j is invalid', async (change, message) => {
  const { outcomes } = await tried(scratch, loading, { tests: { t: { ...SOUND, ...change } } });
  expect(outcomes).toEqual([expect.stringMatching(/^invalid\na\.test\.json:1:\d+: error: [^\n]+$/)]);
  expect(outcomes[0]).toContain(message);
});

it.each([
  ['{ "millraceTest": 1,\n}', 'a.test.json:2:1: error: The test file is not valid JSON'],
  ['', 'is not valid JSON'],
  ['[]', 'The test file must be an object'],
  ['['.repeat(100_000), 'is nested too deeply'],
  ['{ "millraceTest": 1, "job": "a.job.json", "tests": { "t": {}, "t": {} } }', '`t` stands twice'],
  [{ millraceTest: 2, tests: { t: SOUND } }, '`millraceTest` must be 1'],
  [{ tests: {} }, '`tests` is empty, so nothing would be tested.'],
  [{ job: 'b.job.json', tests: { t: SOUND } }, 'cannot read the job b.job.json: it does not exist.'],
  [{ job: 'a.test.json', tests: { t: SOUND } }, 'holds the tests of a job, and is no job'],
])('a damaged file is invalid as a whole (%#)', async (tests, message) => {
  const { outcomes } = await tried(scratch, loading, tests);
  expect(outcomes).toEqual([expect.stringMatching(/^invalid\n/)]);
  expect(outcomes[0]).toContain(message);
});

it.each([
  [{ kind: 'node', from: 'load', to: 'source' }, 'The job has no node `load`. Use `source`.'],
  [{ kind: 'link', from: 'rows', to: 'loaded' }, 'The job has no link `rows`.'],
  [{ kind: 'context', from: 'since', to: 'start' }, 'The job has no variable `since`. Use `start`.'],
  [
    { kind: 'setting', node: 'load', path: ['columns', 1, 'name'], to: 'title' },
    'There is no column `name` in `load`.',
  ],
])('after the rename %j, a test names what it has lost', async (rename, message) => {
  const rows = [{ id: 1, name: 'Ann' }];
  const tests = { t: { context: { since: '2024-02-01' }, ...giving(rows), ...expecting(rows) } };
  const { outcomes } = await tried(scratch, withNewName(loading, [], rename), { tests });
  expect(outcomes).toEqual([expect.stringMatching(/^invalid\na\.test\.json:1:\d+: error: /)]);
  expect(outcomes[0]).toContain(message);
});

it('gives the line and column of a bad value', async () => {
  const text = `{ "millraceTest": 1, "job": "a.job.json", "tests": { "t": {
  "given": { "load": [["id"], [1],
    ["x"]] },
  "expect": { "rows": { "count": 2 } } } } }`;
  expect((await tried(scratch, loading, text)).outcomes).toEqual([
    'invalid\na.test.json:3:6: error: The column `id` has a bad value: "x" is not a number.',
  ]);
});
