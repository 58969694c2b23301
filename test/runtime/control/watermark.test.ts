import path from 'node:path';
import { expect, it } from 'vitest';
import { openHandle, prepareQuery } from '../../../runtime/db/sqlite/library.ts';
import { loop, range, triggers } from '../../support/control-parts.ts';
import { job, read } from '../../support/job-parts.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { inFolder } from './project-folder.ts';

const scratch = scratchFolder();
const context = { since: { type: 'int', value: 0 }, file: { type: 'string', value: 'in.csv' } };
const LOAD = {
  load: read('${file}', 'id int'),
  fresh: { component: 'filter', condition: 'row.id > context.since' },
  mark: { component: 'watermark', variable: 'since', column: 'id', path: 'state/mark.json' },
};
const LINKS = { rows: 'load > fresh', kept: 'fresh > mark' };
const markOf = (files) => files['state/mark.json'] && JSON.parse(files['state/mark.json']).watermark;

it('a watermark moves with a published load, and never otherwise', async () => {
  const { run, write, files } = await inFolder(scratch, job(LOAD, { ...LINKS, out: 'mark > out.csv' }, { context }));
  const step = async (ids, ...args) => {
    await write({ 'in.csv': ['id', ...ids] });
    const { exit } = await run(...args);
    return [exit, (await files())['out.csv'], markOf(await files())];
  };
  expect(await step([10, 9], '--partitions=2')).toEqual([0, 'id\n10\n9\n', '10']);
  expect(await step([10, 11, 'x'])).toEqual([1, 'id\n10\n9\n', '10']);
  expect(await step([10, 11])).toEqual([0, 'id\n11\n', '11']);
  expect(await step([10, 11])).toEqual([0, 'id\n', '11']);
  expect(await step([9, 10], '--set', 'since=0')).toEqual([0, 'id\n9\n10\n', '11']);
  expect(await step([12], '--trace={}')).toEqual([0, 'id\n9\n10\n', '11']);
  await write({ 'state/mark.json': '{"millrace":1,"watermark":"soon"}' });
  expect(await run()).toMatchObject({ exit: 1, stderr: expect.stringContaining('state/mark.json holds no watermark') });
});

it('in a transaction, rows, watermark and archived files all wait for the commit', async () => {
  const nodes = {
    all: { component: 'transaction' },
    list: { component: 'list-files', path: 'inbox/*.csv' },
    each: loop({ file: 'row.path' }, { onError: 'continue' }),
    ...LOAD,
    save: { component: 'write-db', url: 'sqlite:out.db', table: 'ids' },
    archive: { component: 'file-operation', operation: 'move', path: '${file}', to: 'done/' },
  };
  const rest = { context, triggers: triggers('all body list', 'each body load', 'load ok archive') };
  const inbox = { 'inbox/a.csv': ['id', '1', '2'], 'inbox/b.csv': ['id', 'x'], 'inbox/c.csv': ['id', '2', '4'] };
  const made = await inFolder(scratch, job(nodes, { found: 'list > each', ...LINKS, out: 'mark > save' }, rest), inbox);
  expect(await made.run()).toMatchObject({ exit: 1 });
  expect(Object.keys(await made.files()).sort()).toEqual(Object.keys(inbox));

  await made.write({ 'inbox/b.csv': ['id', '3'] });
  expect(await made.run()).toMatchObject({ exit: 0 });
  const files = await made.files();
  expect(Object.keys(files).sort()).toEqual(['done/a.csv', 'done/b.csv', 'done/c.csv', 'out.db', 'state/mark.json']);
  expect(markOf(files)).toBe('4');
  const database = openHandle(path.join(made.folder, 'out.db'));
  expect(prepareQuery(database, 'select id from ids order by rowid').all().map(String)).toEqual(['1', '2', '3', '4']);
  database.close();
});

it.each([
  [[], [1, 2, 3, 4, 5, 6]],
  [
    ['--set', 'since=1'],
    [2, 3, 4, 5, 6, 7],
  ],
])('each pass of a loop goes on where the last ended, with %j', async (args, ids) => {
  const nodes = {
    passes: range('1', '3'),
    each: loop({}),
    next: range('context.since + 1', 'context.since + 2'),
    mark: { ...LOAD.mark, column: 'n' },
    keep: { component: 'keep-rows', append: true },
    all: { component: 'kept-rows', from: 'keep' },
  };
  const links = { three: 'passes > each', rows: 'next > mark', marked: 'mark > keep', out: 'all > out.csv' };
  const { run, files } = await inFolder(
    scratch,
    job(nodes, links, { context, triggers: triggers('each body next', 'each ok all') }),
  );
  await run(...args);
  expect([(await files())['out.csv'], markOf(await files())]).toEqual([`n\n${ids.join('\n')}\n`, String(ids.at(-1))]);
});

it.each([
  [{ operation: 'delete', path: 'out.csv' }, 'out.csv has changed while the delete waited'],
  [{ operation: 'move', path: 'out.csv', to: 'old/' }, 'out.csv has changed while the move waited'],
  [{ operation: 'move', path: 'in.csv', to: 'out.csv' }, 'out.csv exists already'],
])('%j in a transaction fails before the commit, and takes no file', async (operation, message) => {
  const nodes = {
    all: { component: 'transaction' },
    early: { component: 'file-operation', ...operation },
    load: read('in.csv', 'id int'),
    save: { component: 'write-db', url: 'sqlite:out.db', table: 'ids' },
  };
  const steered = job(
    nodes,
    { rows: 'load > save', copy: 'load > out.csv' },
    { triggers: triggers('all body early', 'early ok load') },
  );
  const { run, files } = await inFolder(scratch, steered, { 'in.csv': ['id', '1'], 'out.csv': 'old' });
  expect(await run()).toMatchObject({ exit: 1, stderr: expect.stringContaining(message) });
  expect(Object.keys(await files()).sort()).toEqual(['in.csv', 'out.csv']);
});
