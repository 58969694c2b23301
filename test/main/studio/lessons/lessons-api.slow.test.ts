import { cp, mkdir, mkdtemp, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { inUserData, lessonsFolder } from '../../../../main/app-paths.ts';
import { startStudio } from '../../../../main/studio/server.ts';
import { applyFix, type Fix } from '../../../../model/fix.ts';
import type { Job } from '../../../../model/job.ts';
import { scratchFolder } from '../../../support/scratch-folder.ts';

const home = scratchFolder();

const MODULUS = { partition: { method: 'modulus' as const, keys: ['book_id'] } };
const ORIGINAL = path.join(lessonsFolder, '03-round-robin-modulus');

async function serve(project?: string) {
  const studio = await startStudio({ target: project ?? (await mkdtemp(path.join(home, 'project-'))), port: 0 });
  onTestFinished(() => studio.close());
  const send = (route: string, body?: object, method = body ? 'POST' : 'GET') =>
    fetch(`${studio.url}api/${route}`, {
      method,
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
  const json = async (...request: Parameters<typeof send>) => (await send(...request)).json();
  return {
    send,
    json,
    async open(id: string) {
      const { folder, file } = await json('lessons/open', { id });
      const job: Job = JSON.parse(await readFile(path.join(folder, file), 'utf8'));
      const check = async (edited: Job) =>
        (await json('lessons/check', { id, text: JSON.stringify(edited) })).verdict.shortfall;
      return { folder, file, job, check, checkFix: (fix: Omit<Fix, 'title'>) => check(applyFix(job, fix)) };
    },
  };
}

/** A project with a changed copy of one of our lessons. */
async function projectWith(changes: Record<string, object | string>): Promise<string> {
  const project = await mkdtemp(path.join(home, 'project-'));
  const lesson = JSON.parse(await readFile(path.join(ORIGINAL, 'lesson.json'), 'utf8'));
  for (const [name, change] of Object.entries(changes)) {
    const folder = path.join(project, 'lessons', name);
    await cp(ORIGINAL, folder, { recursive: true });
    await writeFile(
      path.join(folder, 'lesson.json'),
      typeof change === 'string' ? change : JSON.stringify({ ...lesson, ...change }),
    );
  }
  return project;
}

describe('checking a repair', () => {
  it('passes every fix that the warning offers', async () => {
    const studio = await serve();
    const { job, checkFix } = await studio.open('round-robin-modulus');
    const [{ fixes }] = (await studio.json('check', { text: JSON.stringify(job) })).diagnostics;
    expect(fixes.length).toBeGreaterThan(2);
    for (const fix of fixes) expect(await checkFix(fix), fix.title).toBeUndefined();
  });

  it('passes an added sort node, a renamed link and a changed job setting', async () => {
    const { job, check, checkFix } = await (await serve()).open('unsorted-join');
    const keys = [{ column: 'book_id' }];
    const links = {
      books: { from: 'readBooks', to: 'order' },
      ordered: { from: 'order', to: 'match.left' },
      loans: { from: 'readLoans', to: 'match.right', sort: keys },
      pairs: { from: 'match', to: 'save' },
    };
    expect(await check({ ...job, nodes: { ...job.nodes, order: { component: 'sort', keys } }, links })).toBeUndefined();
    expect(await checkFix({ parallel: { sorts: null } })).toBeUndefined();
  });

  it('refuses edits that dodge the lesson', async () => {
    const { job, check, checkFix } = await (await serve()).open('round-robin-modulus');
    const withNode = (name: string, settings: object) =>
      check({ ...job, nodes: { ...job.nodes, [name]: { component: 'dedupe', ...job.nodes[name], ...settings } } });
    const same = { partition: { method: 'same' as const } };
    expect(await checkFix({ parallel: { partitions: 1 } })).toEqual({ kind: 'partitions', count: 2 });
    expect(await checkFix({ parallel: { partitions: null } })).toEqual({ kind: 'partitions', count: 2 });
    expect(await checkFix({ bypass: 'match' })).toEqual({ kind: 'node-removed', node: 'match' });
    expect(await withNode('match', { sequential: true })).toEqual({ kind: 'node-changed', node: 'match' });
    expect(await withNode('readBooks', { path: 'other.csv' })).toEqual({ kind: 'node-changed', node: 'readBooks' });
    expect(await withNode('once', { keys: ['book_id'] })).toEqual({ kind: 'node-added', node: 'once' });
    expect(await check({ ...job, links: { ...job.links, borrowed: { from: 'readBooks', to: 'save' } } })).toEqual({
      kind: 'rewired',
      link: 'borrowed',
    });
    expect(await checkFix({ links: { books: same, loans: same } })).toEqual({ kind: 'idle', link: 'books' });
    expect(await checkFix({ links: { books: { partition: { method: 'hash', keys: ['nothing'] } } } })).toMatchObject({
      kind: 'invalid',
    });
  });

  it('refuses rows that are right only by luck', async () => {
    const { checkFix } = await (await serve()).open('unsorted-join');
    const dealt = { partition: { method: 'round-robin' as const }, sort: [{ column: 'book_id' }] };
    expect(await checkFix({ links: { books: dealt, loans: dealt } })).toMatchObject({ kind: 'lucky' });
  });

  it('wants both balance and right rows in the lesson on skew', async () => {
    const { checkFix } = await (await serve()).open('skew');
    expect(await checkFix({ links: { loans: { partition: { method: 'round-robin' } } } })).toMatchObject({
      kind: 'missing-or-extra',
    });
    for (const partition of [null, MODULUS.partition, { method: 'hash' as const, keys: ['book_id'] }]) {
      expect(await checkFix({ links: { loans: { partition } } })).toBeUndefined();
    }
  });
});

describe('the learner’s copy and results', () => {
  it('keeps edits, refuses changed data, and resets both', async () => {
    const studio = await serve();
    const id = 'left-join';
    const { folder, file, job } = await studio.open(id);
    expect(folder.startsWith(inUserData())).toBe(true);
    await writeFile(path.join(folder, file), JSON.stringify(applyFix(job, { links: { books: MODULUS } })));
    await writeFile(path.join(folder, 'books.csv'), 'book_id,title\n4,Faust\n');
    const again = await studio.open(id);
    expect(again.job).not.toEqual(job);
    expect(await again.check(again.job)).toEqual({ kind: 'data-changed', file: 'books.csv' });

    await studio.json('lessons/reset', { id });
    const fresh = await studio.open(id);
    expect(fresh.job).toEqual(job);
    expect(await fresh.check(again.job)).toBeUndefined();
    expect(await readdir(folder)).not.toContain('out');
  });

  it('keeps progress and language for the next start, and exports the first prediction even after a reset', async () => {
    const id = 'entire-on-both';
    const first = await serve();
    const { checkFix } = await first.open(id);
    expect((await first.json('lessons/predict', { id, answer: 0 })).progress.prediction).toEqual({
      chosen: 0,
      right: 1,
    });
    await checkFix({});
    expect((await first.json('lessons/reset', { id })).progress.prediction).toBeUndefined();
    await first.json('lessons/predict', { id, answer: 1 });
    await first.json('lessons/check', { id, text: (await first.json('lessons/solution', { id })).text });
    await first.json('lessons/language', { language: 'de' }, 'PUT');

    const second = await serve();
    const { lessons, language } = await second.json('lessons');
    expect(language).toBe('de');
    expect(lessons[7].progress).toMatchObject({ prediction: { chosen: 1, right: 1 }, hasPassed: true });
    const results = await (await second.send('lessons/results?language=de')).text();
    expect(results.trim().split('\r\n')).toHaveLength(19);
    expect(results).toMatch(
      /\n"entire-on-both";"Entire auf beiden Seiten";"8 Zeilen";"nein";"ja";"2";"ja";"1";"\d{4}-[\d: -]+"\r/,
    );
  });

  it('exports no cell that a spreadsheet would run', async () => {
    const studio = await serve(await projectWith({ '=a': { title: { en: ' +1;=2,"@x\n-y' } } }));
    const results = await (await studio.send('lessons/results?language=en')).text();
    expect(results).toContain(`\r\n"'=a","'+1;'=2,'""@x -y",`);
  });
});

describe('a project’s own lessons', () => {
  it('are listed after ours, and run only once the project is trusted', async () => {
    const project = await projectWith({ '1-ours': { title: { de: 'Unsere' } } });
    const studio = await serve(project);
    const { id, name, isShipped } = (await studio.json('lessons')).lessons.at(-1);
    expect({ name, isShipped }).toEqual({ name: 'ours', isShipped: false });
    const { folder, file, job } = await studio.open(id);
    const request = { id, answer: 0, folder, file, text: JSON.stringify(job) };
    for (const route of ['lessons/predict', 'lessons/check', 'run'])
      expect((await studio.send(route, request)).status, route).toBe(403);

    const shipped = await studio.open('auto');
    expect(await studio.json('needs', { ...request, folder: shipped.folder, file: shipped.file })).toMatchObject({
      trust: false,
    });
    await studio.json('trust', { folder: shipped.folder });
    expect((await studio.send('lessons/predict', request)).status).toBe(403);

    await studio.json('trust', { folder });
    expect((await studio.send('lessons/predict', request)).status).toBe(200);
    await studio.json('project', { path: await projectWith({}) });
    expect((await studio.send('run', request)).status).toBe(409);
  });

  it('say what is wrong with them', async () => {
    const when = [{ check: 'rows', link: 'borowed', is: 8 }];
    const text = { en: 'So' };
    const project = await projectWith({
      a: '{ "title": ',
      b: { title: 'Plain', hint: undefined, tsak: text },
      c: { goal: when },
      d: { goal: [{ check: 'rigth-rows' }, { check: 'rows', link: 'books' }] },
      e: {},
    });
    await writeFile(path.join(project, 'lessons', 'e', 'second.job.json'), '{}');
    await mkdir(path.join(project, 'lessons', 'notes'));
    const { broken, lessons } = await (await serve(project)).json('lessons');
    expect(lessons).toHaveLength(18);
    expect(broken.map(({ faults }: { faults: string[] }) => faults)).toEqual([
      [expect.stringContaining('lesson.json: It is not valid JSON')],
      [
        'lesson.json: `title` must be an object with a text under `en`, `de` or both.',
        'lesson.json: `hint` is missing.',
        'lesson.json: It has no setting `tsak`. Did you mean `task`?',
      ],
      ['lesson.json: `goal[0]` names the link `borowed`, which the job does not have. Did you mean `borrowed`?'],
      [
        expect.stringContaining('`goal[0].check` must be `aborts`, `right-rows`'),
        'lesson.json: `goal[1]` needs `is`, `atLeast` or `atMost`.',
      ],
      ['The folder must hold one `.job.json` file, and holds 2.'],
    ]);
  });

  it('are refused when no answer comes true, or a condition names no column', async () => {
    const answer = { text: { en: 'It aborts' }, when: [{ check: 'aborts' }] };
    const goal = [{ check: 'nulls', link: 'borrowed', column: 'borower', is: 0 }];
    const project = await projectWith({ column: { goal }, never: { answers: [answer, answer] } });
    const studio = await serve(project);
    await studio.json('trust', { folder: project });
    const [column, never] = (await studio.json('lessons')).lessons.slice(-2);
    const refusal = async (id: string) => (await studio.send('lessons/predict', { id, answer: 0 })).text();
    expect(await refusal(never.id)).toContain('exactly one of its answers must come true, and 0 do');
    expect(await refusal(column.id)).toContain('Did you mean `borrower`?');
  });

  it.skipIf(process.platform === 'win32')('bring no linked file into the copy', async () => {
    const project = await projectWith({ linked: {} });
    await writeFile(path.join(project, 'private.csv'), 'secret\n');
    await symlink(path.join(project, 'private.csv'), path.join(project, 'lessons', 'linked', 'more.csv'));
    const studio = await serve(project);
    const { folder } = await studio.open((await studio.json('lessons')).lessons.at(-1).id);
    expect(await readdir(folder)).toEqual(['books.csv', 'loans.csv', 'round-robin-modulus.job.json']);
  });
});
