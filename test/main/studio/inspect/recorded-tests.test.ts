import { readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, it } from 'vitest';
import { openHandle } from '../../../../runtime/db/sqlite/library.ts';
import { job, output, read, through } from '../../../support/job-parts.ts';
import { file, serveJob } from '../served-job.ts';

const REQUEST = { name: 'first', title: 'works', rows: 4, links: ['b'] };
const copying = through(['id int'], { component: 'filter', condition: 'true' });

it('records the first rows, the rows that a lookup finds for them, and no secret', async () => {
  const find = {
    component: 'lookup-db',
    url: 'sqlite:shops.db',
    table: 'shops',
    keys: [{ column: 'shop', equals: 'id' }],
    columns: [{ name: 'city', type: 'string' }],
    match: 'all',
  };
  const sign = {
    component: 'map',
    outputs: [output('out', ['city = found.city', 'mark string = context.salt.toUpperCase()'])],
  };
  const signing = job(
    { load: read('in.csv', 'shop int', 'note string'), find, sign },
    { a: 'load > find', found: 'find > sign', b: 'sign > out.csv' },
    { context: { salt: { type: 'string', secret: true } } },
  );
  const { folder, json } = await serveJob(signing, { 'in.csv': 'shop,note\n1,a pepper\n2,b\n1,c\n9,d\n3,e\n' });
  const database = openHandle(path.join(folder, 'shops.db'));
  database.exec(`create table shops (id, city); insert into shops values (1, 'A'), (1, 'A'), (2, 'B'), (3, 'C')`);
  database.close();

  const saved = await json('inspect/record-test', { ...REQUEST, secrets: { salt: 'pepper' } });
  expect(saved).toEqual({ saved: true, warnings: [], counts: [{ link: 'b', rows: 6 }] });
  const text = await readFile(path.join(folder, 'first.test.json'), 'utf8');
  expect(text).toContain('\n          [2, "b"],\n');
  expect(JSON.parse(text)).toEqual({
    millraceTest: 1,
    job: file,
    tests: {
      works: {
        context: { salt: 'x' },
        given: {
          load: [
            ['shop', 'note'],
            [1, 'a ***'],
            [2, 'b'],
            [1, 'c'],
            [9, 'd'],
          ],
          find: [
            ['id', 'city'],
            [1, 'A'],
            [1, 'A'],
            [2, 'B'],
          ],
        },
        expect: { b: [['city', 'mark'], ...['A', 'A', 'B', 'A', 'A', null].map((city) => [city, 'X'])] },
      },
    },
  });
  expect((await readdir(folder)).sort()).toEqual(['first.test.json', 'in.csv', file, 'shops.db']);
});

it('replaces a file only when told to, warns of an unread source, and allows any order where a collector mixes the rows', async () => {
  const mixing = job(
    { ...copying.nodes, later: read('out.csv', 'id int') },
    { a: 'load > step', b: 'step > out.csv', c: 'later > c.csv' },
  );
  mixing.links.b.collect = { method: 'ordered' };
  const { folder, json } = await serveJob(mixing, { 'in.csv': 'id\n1\n2\n3\n4\n' });
  const saved = path.join(folder, 'first.test.json');
  await writeFile(saved, 'mine');
  expect(await json('inspect/record-test', REQUEST)).toEqual({ saved: false });
  expect(await readFile(saved, 'utf8')).toBe('mine');
  expect(await json('inspect/record-test', { ...REQUEST, replace: true })).toEqual({
    saved: true,
    warnings: [expect.stringContaining('gives `later` no rows')],
    counts: [{ link: 'b', rows: 4 }],
  });
  expect(JSON.parse(await readFile(saved, 'utf8')).tests.works.expect.b.order).toBe('any');
});

it('saves nothing outside the job’s folder, from a source that cannot be read, or in a project that is not trusted', async () => {
  const [trusted, untrusted] = [await serveJob(copying, {}), await serveJob(copying, {}, { isTrusted: false })];
  const answer = async (response: Response) => `${response.status} ${await response.text()}`;
  expect(await answer(await trusted.send('inspect/record-test', { ...REQUEST, name: 'a/../../b' }))).toMatch(
    /^400 A file’s name/,
  );
  expect(await answer(await trusted.send('inspect/record-test', REQUEST))).toMatch(
    /^400 The first rows of `load` cannot be read/,
  );
  expect(await answer(await untrusted.send('inspect/record-test', REQUEST))).toMatch(/^403/);
  expect(await readdir(trusted.folder)).toEqual([file]);
});
