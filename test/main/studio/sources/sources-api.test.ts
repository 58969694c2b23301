import { mkdir, mkdtemp, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startStudio } from '../../../../main/studio/server.ts';
import { scratchFolder } from '../../../support/scratch-folder.ts';

const home = scratchFolder();

const PRIVATE = 'word\nconfidential\n';
const columns = [{ name: 'word', type: 'string' }];
const sqliteAt = (file: string) => ({ name: 'shop', connection: { kind: 'sqlite', path: file } });

function nodeOf(settings: object, context?: object) {
  const nodes = { read: { component: 'read-csv', columns, ...settings } };
  return { file: 'a.job.json', node: 'read', text: JSON.stringify({ millrace: 1, context, nodes }) };
}

/** A project that is not trusted yet, beside a folder `outside` that links in the project lead to. */
async function serve() {
  const parent = await mkdtemp(path.join(home, 'place-'));
  const [folder, outside] = [path.join(parent, 'project'), path.join(parent, 'outside')];
  await Promise.all([mkdir(folder), mkdir(outside)]);
  await writeFile(path.join(folder, 'a.job.json'), '{}');
  await writeFile(path.join(folder, 'own.csv'), 'word\nmine\n');
  await writeFile(path.join(outside, 'far.csv'), PRIVATE);
  for (const place of [path.join(outside, 'far.db'), path.join(folder, 'own.db')]) {
    const database = new DatabaseSync(place);
    database.exec('create table words (word text)');
    database.close();
  }
  await symlink(outside, path.join(folder, 'door'), 'junction');
  await symlink(path.join(outside, 'far.csv'), path.join(folder, 'link.csv'));
  await symlink(path.join(outside, 'far.db'), path.join(folder, 'link.db'));
  await symlink(path.join(outside, 'new.csv'), path.join(folder, 'dangling.csv'));

  const studio = await startStudio({ target: folder, port: 0 });
  onTestFinished(() => studio.close());
  const answerOf = async (response: Response) => ({ status: response.status, text: await response.text() });
  const send = (route: string, body: object, method = 'POST') =>
    fetch(`${studio.url}api/${route}`, {
      method,
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ folder, ...body }),
    }).then(answerOf);
  const query = (route: string, values: object = {}, init?: RequestInit) =>
    fetch(`${studio.url}api/sources/${route}?${new URLSearchParams({ folder, ...values })}`, init).then(answerOf);
  return {
    folder,
    outside,
    query,
    post: (route: string, body: object, method?: string) => send(`sources/${route}`, body, method),
    trust: () => send('trust', {}),
    copy: (file: string, body: string, { replaces = false, size = body.length } = {}) =>
      query('files/copy', { path: file, size, replaces }, { method: 'PUT', body }),
  };
}

describe('a place outside the project', () => {
  it('is not read through a path, a link to a file or a link to a folder, until it is picked', async () => {
    const { post, outside } = await serve();
    const ways = [path.join(outside, 'far.csv'), '../outside/far.csv', 'link.csv', 'door/far.csv'];
    for (const way of [...ways, 'door/*.csv', '../outside/*.csv', 'd*/far.csv', 'l*.csv', '*/../../outside/far.csv']) {
      expect((await post('files/infer', { path: way })).status, way).toBe(403);
      expect((await post('files/columns', nodeOf({ path: way }))).status, way).toBe(403);
      expect((await post('files/preview', nodeOf({ path: way }))).text, way).not.toContain('confidential');
    }
    const refused = await post('files/preview', nodeOf({ path: 'link.csv' }));
    expect(JSON.parse(refused.text)).toEqual({ unpicked: ways[0] });

    await post('files/pick', { path: ways[0] });
    for (const way of ways) expect((await post('files/preview', nodeOf({ path: way }))).text).toContain('confidential');
    expect((await post('files/infer', { path: 'door/far.db' })).status).toBe(403);
  });

  it('is not listed, as files or as tables, until it is picked', async () => {
    const { post, query, trust, outside } = await serve();
    await trust();
    const listed = JSON.parse((await query('files')).text);
    expect(listed.map((file: { path: string }) => file.path)).toEqual(['own.csv', 'own.db']);
    expect((await post('files/twin', { path: 'far.csv', size: PRIVATE.length })).text).toBe('{}');
    expect((await post('files/free', { path: 'door/far.csv' })).status).toBe(403);
    for (const way of ['link.db', 'door/far.db', '../outside/far.db']) {
      expect((await post('databases/connection', sqliteAt(way))).status, way).toBe(403);
      expect((await post('databases/node', { ...nodeOf({ url: `sqlite:${way}` }), asks: 'tables' })).status).toBe(403);
    }

    await post('files/pick', { path: outside });
    expect((await post('databases/connection', sqliteAt('link.db'))).text).toContain('words');
    expect((await post('files/preview', nodeOf({ path: 'door/*.csv' }))).text).toContain('confidential');
  });

  it('is not written, until it is picked', async () => {
    const { copy, post, folder, outside } = await serve();
    for (const way of ['../outside/x.csv', path.join(outside, 'x.csv'), 'door/sub/x.csv', 'link.csv', 'dangling.csv']) {
      expect((await copy(way, 'x', { replaces: true })).status, way).toBe(403);
    }
    await symlink(path.join(outside, 'far.csv'), path.join(folder, 'millrace.project.json'));
    expect((await post('saved/schema', { name: 'words', columns }, 'PUT')).status).toBe(403);
    expect(await readdir(outside)).toEqual(['far.csv', 'far.db']);
    expect(await readFile(path.join(outside, 'far.csv'), 'utf8')).toBe(PRIVATE);

    await post('files/pick', { path: outside });
    await copy('door/x.csv', 'x');
    expect(await readFile(path.join(outside, 'x.csv'), 'utf8')).toBe('x');
  });

  it('is not reached by naming it as the project', async () => {
    const { post, outside } = await serve();
    expect((await post('files/infer', { folder: outside, path: 'far.csv' })).status).toBe(409);
  });
});

describe('a dropped file', () => {
  it('is copied whole or not at all, and replaces another only when told to', async () => {
    const { copy, folder } = await serve();
    const before = await readdir(folder);
    expect((await copy('own.csv', 'new')).status).toBe(409);
    expect((await copy('own.csv', 'new', { replaces: true, size: 9 })).text).toContain('cut short');
    expect(await readFile(path.join(folder, 'own.csv'), 'utf8')).toBe('word\nmine\n');
    await copy('own.csv', 'new', { replaces: true });
    expect(await readFile(path.join(folder, 'own.csv'), 'utf8')).toBe('new');
    expect(await readdir(folder)).toEqual(before);
  });

  it('is previewed from its start before it is copied', async () => {
    const { query, post } = await serve();
    const body = gzipSync(`word\n${'early\n'.repeat(2_000_000)}`).subarray(0, -100);
    const { start } = JSON.parse((await query('files/start', { path: 'big.csv.gz' }, { method: 'POST', body })).text);
    const { preview } = JSON.parse((await post('files/preview', { ...nodeOf({ path: 'big.csv.gz' }), start })).text);
    expect([preview.rows[0].cells, preview.sample.isWhole]).toEqual([[{ text: 'early' }], false]);
  });
});

it('renames, duplicates and deletes a job, and loses none', async () => {
  const { post, folder, outside } = await serve();
  const copy = (file: string, name: string, moves: boolean) => post('jobs/copy', { file, name, moves });
  await copy('a.job.json', 'b', false);
  expect((await copy('a.job.json', 'b', true)).status).toBe(409);
  expect((await copy('a.job.json', '../outside/b', true)).status).toBe(400);
  await writeFile(path.join(outside, 'far.job.json'), '{}');
  expect((await post('jobs/trash', { file: 'door/far.job.json' })).status).toBe(403);
  await post('jobs/trash', { file: 'b.job.json' });
  await copy('a.job.json', 'b', true);
  await post('jobs/trash', { file: 'b.job.json' });
  expect((await readdir(folder)).filter((name) => name.endsWith('.job.json'))).toEqual([]);
  expect(await readdir(path.join(folder, '.trash'))).toEqual(['b-2.job.json', 'b.job.json']);
});

it('fills variables into a path, and shows no secret', async () => {
  const { post } = await serve();
  const context = { name: { type: 'string', value: 'own' }, key: { type: 'string', secret: true } };
  expect((await post('files/preview', nodeOf({ path: '${name}.csv' }, context))).text).toContain('mine');
  for (const file of ['${key}.csv', '../${key}.csv']) {
    const { text } = await post('files/preview', { ...nodeOf({ path: file }, context), secrets: { key: 'sesame' } });
    expect(text).toContain('***.csv');
  }
});

describe('the project’s file', () => {
  it('keeps changes that come at once, and has no place for a password', async () => {
    const { post, folder } = await serve();
    const connection = { kind: 'mysql', host: 'db', user: 'etl', database: 'shop' };
    await Promise.all([
      post('saved/connection', { name: 'shop', connection }, 'PUT'),
      post('saved/schema', { name: 'words', columns }, 'PUT'),
    ]);
    const leaky = { name: 'shop', connection: { ...connection, password: 'sesame' } };
    expect((await post('saved/connection', leaky, 'PUT')).status).toBe(400);
    const saved = JSON.parse(await readFile(path.join(folder, 'millrace.project.json'), 'utf8'));
    expect(saved).toEqual({ millrace: 1, connections: { shop: connection }, schemas: { words: columns } });
  });

  it.each(['{"millrace": 1,', '{"millrace": 2}'])('is reported and left alone when it is %s', async (text) => {
    const { post, query, folder } = await serve();
    const file = path.join(folder, 'millrace.project.json');
    await writeFile(file, text);
    expect((await query('saved')).text).toContain('is damaged');
    expect((await post('saved/schema', { name: 'words', columns }, 'PUT')).status).toBe(409);
    expect(await readFile(file, 'utf8')).toBe(text);
  });
});

it('looks into a database only with trust, and neither creates nor changes one', async () => {
  const { post, trust, folder } = await serve();
  const query = (sql: string) =>
    post('databases/node', { ...nodeOf({ url: 'sqlite:own.db', query: sql }), asks: 'columns' });
  expect((await post('databases/connection', sqliteAt('own.db'))).status).toBe(403);
  expect((await query('select * from words')).status).toBe(403);
  await trust();
  const before = [await readdir(folder), await readFile(path.join(folder, 'own.db'))];
  expect((await post('databases/connection', sqliteAt('new.db'))).text).toBe('new.db does not exist.');
  expect((await post('databases/connection', sqliteAt('own.csv'))).text).toContain('is not a SQLite database');
  expect((await query("insert into words values ('x') returning word")).status).toBe(400);
  expect(JSON.parse((await query('select * from words')).text).inference.columns).toMatchObject(columns);
  expect([await readdir(folder), await readFile(path.join(folder, 'own.db'))]).toEqual(before);
});
