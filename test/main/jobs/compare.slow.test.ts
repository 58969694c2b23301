import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { appRoot } from '../../../main/app-paths.ts';
import { projectWithCalls } from '../../../main/jobs/called-jobs.ts';
import { compareJob } from '../../../main/jobs/compare.ts';
import { differingRows } from '../../../main/jobs/differing-rows.ts';
import { chain, collect, deal, join, map, meeting, pass, read, sortBy, sum } from '../../partitioning/small-jobs.ts';
import { job } from '../../support/job-parts.ts';
import { runNode, writeFiles } from '../../support/run-job.ts';

const FILES = {
  'in.csv': ['a,b,v', '2,0,1', '1,0,2', '1,0,4', '2,0,8'],
  'l.csv': ['a,b,v', '1,0,10', '2,0,20', '4,0,40'],
  'r.csv': ['a,b,v', '1,0,1', '2,0,2', '4,0,4'],
};
const RR = deal('round-robin');
const mismatched = (kind, after = []) => meeting(join(['a'], kind), [RR], [deal('modulus', 'a')], after);

async function folderWith(files) {
  const folder = await mkdtemp(path.join(tmpdir(), 'millrace compare test-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFiles(folder, files);
  return folder;
}

async function compare(job) {
  const base = await folderWith(FILES);
  const comparison = await compareJob({ name: 'case', text: JSON.stringify(job), base, args: [], partitions: 2 });
  expect((await readdir(base)).sort()).toEqual(Object.keys(FILES));
  return comparison;
}

test('a right job gives the same rows, though its lookup is copied, and no file or database appears', async () => {
  const job = meeting(join(['a']), [RR], [deal('entire')]);
  job.nodes.table = { component: 'write-db', url: 'sqlite:new/x.db', table: 't' };
  job.links.stored = { from: 'pair', to: 'table' };
  expect(await compare(job)).toMatchObject({
    verdict: 'same',
    firstParting: undefined,
    outputs: [{ rows: { one: 3, many: 3 } }, { link: 'stored' }],
  });
});

test('it finds missing rows, and the first link on which the runs part', async () => {
  const { verdict, firstParting, outputs } = await compare(mismatched('inner', [pass(), map({ a: 'ol2.a' })]));
  expect([verdict, firstParting.link, firstParting.missing.count]).toEqual(['different', 'ol1', 2]);
  expect(outputs).toMatchObject([
    { link: 'ol3', rows: { one: 3, many: 1 }, missing: { shown: [{ a: 1 }, { a: 2 }] }, extra: { count: 0 } },
  ]);
});

test('it pairs a changed row with what it was', async () => {
  const [{ missing, extra, changed }] = (await compare(mismatched('left'))).outputs;
  expect([missing.count, extra.count, changed.count]).toEqual([0, 0, 2]);
  expect(changed.shown[0]).toEqual({
    one: { a: 1, b: 0, v: 10, r_b: 0, r_v: 1 },
    many: { a: 1, b: 0, v: 10, r_b: null, r_v: null },
  });
});

test('it counts each extra copy of a row', async () => {
  const [{ extra }] = (await compare(chain([deal('entire'), sum(['a'])]))).outputs;
  expect(extra).toEqual({
    count: 2,
    shown: [
      { a: 1, v: 6 },
      { a: 2, v: 9 },
    ],
  });
});

test('it tells another order from other rows', async () => {
  expect(await compare(chain([RR, sortBy('v'), collect('ordered')]))).toMatchObject({
    verdict: 'reordered',
    outputs: [{ reordered: true }],
  });
});

test('it says which run fails', async () => {
  const job = chain([deal('modulus', 'a'), sum(['a'], { method: 'sorted' })], { sorts: 'check' });
  expect(await compare(job)).toMatchObject({ verdict: 'failed', failures: { one: { link: 'l1' }, many: undefined } });
});

test('it names the links that it cannot compare without writing', async () => {
  const table = { component: 'write-db', url: 'sqlite:x.db', table: 't' };
  const query = {
    component: 'read-db',
    url: 'sqlite:x.db',
    query: 'select a from T',
    columns: [{ name: 'a', type: 'int' }],
  };
  const { verdict, outputs, notCompared } = await compare(
    job(
      { source: read(), table, again: read('./copy*.csv'), query, handler: read() },
      {
        first: 'source > copy1.csv',
        stored: 'source > table',
        refused: 'table.reject > refused.csv',
        second: 'again > b.csv',
        third: 'query > c.csv',
        never: 'handler > d.csv',
      },
      { triggers: [{ from: 'source', on: 'error', to: 'handler' }] },
    ),
  );
  expect([verdict, outputs.map(({ link }) => link).sort()]).toEqual(['same', ['first', 'stored']]);
  expect(notCompared).toEqual([
    { link: 'refused', reason: 'only writing shows which rows `table` rejects' },
    { link: 'second', reason: '`again` reads what `save_first` writes' },
    { link: 'third', reason: '`query` reads what `table` writes' },
    { link: 'never', reason: 'no trigger started its subjob' },
  ]);
});

test('it does not run a called job, and says that it has left its links out', async () => {
  const files = { ...FILES, 'child.job.json': JSON.stringify(mismatched('inner')) };
  const base = await folderWith(files);
  const text = JSON.stringify(
    job({ source: read(), call: { component: 'run-job', job: 'child.job.json' } }, { own: 'source > own.csv' }),
  );
  const project = await projectWithCalls(base, text);
  expect(await compareJob({ name: 'case', text, project, base, args: [], partitions: 2 })).toMatchObject({
    verdict: 'same',
    outputs: [{ link: 'own' }],
    notCompared: [{ link: 'call.*', reason: 'it is in `child.job.json`, which needs a comparison of its own' }],
  });
  expect((await readdir(base)).sort()).toEqual(Object.keys(files).sort());
});

test('dumps that are read in several passes give the same counts', async () => {
  const lines = (from, to, shift) =>
    Array.from({ length: to - from }, (_unused, at) =>
      JSON.stringify({ id: from + at, v: at + from < 300 ? shift : 0 }),
    );
  const folder = await folderWith({
    'one.0': lines(0, 1000, 0),
    'many.0': lines(50, 600, 1),
    'many.1': lines(600, 1020, 1),
  });
  const found = await differingRows(
    { stem: path.join(folder, 'one'), lanes: 1 },
    { stem: path.join(folder, 'many'), lanes: 3 },
    ['id', 'v'],
    5000,
  );
  expect([found.missing.count, found.extra.count, found.changed.count, found.changed.shown.length]).toEqual([
    50, 20, 250, 200,
  ]);
});

test('the command prints the rows, and exits with 1 only if they differ', async () => {
  const folder = await folderWith(FILES);
  const millrace = async (job, ...args) => {
    await writeFile(path.join(folder, 'case.job.json'), JSON.stringify(job));
    return runNode([path.join(appRoot, 'dist/cli/millrace.js'), 'compare', 'case.job.json', ...args], folder);
  };
  const wrong = await millrace(mismatched('inner'), '--partitions', '2');
  expect([wrong.exit, wrong.stdout]).toEqual([
    1,
    expect.stringContaining('2 missing\n    - a = 1, b = 0, v = 10, r_b = 0, r_v = 1\n'),
  ]);
  expect(await millrace(chain([sum(['a'])]))).toMatchObject({
    exit: 0,
    stdout: expect.stringContaining('give the same rows as one'),
  });
  expect(await millrace(chain([sum(['a'])]), '--partitions', '1')).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('2 or more'),
  });
});
