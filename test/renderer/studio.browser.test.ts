import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchChromium, skipsBrowserTests } from '../support/browser.ts';
import { centreOf, openStudio } from './studio-page.ts';

const columns = [
  { name: 'id', type: 'int' },
  { name: 'name', type: 'string' },
];
const copy = {
  millrace: 1,
  nodes: {
    read: { component: 'read-csv', path: 'people.csv', columns },
    save: { component: 'write-csv', path: 'out.csv' },
  },
  links: { people: { from: 'read', to: 'save' } },
};
const people = 'id,name\n1,Ada\n2,<img src=x onerror=alert(1)>\n';

describe.skipIf(skipsBrowserTests)('the studio', () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  const open = (job: unknown, data = people) =>
    openStudio(browser, { files: { 'copy.job.json': job, 'people.csv': data }, job: 'copy.job.json' });

  it('lays out a job that has no layout, and undoes moves, renames and deletions back to the same bytes', async () => {
    const studio = await open(copy);
    const start = await centreOf(studio.node('save'));
    expect((await centreOf(studio.node('read'))).x).toBeLessThan(start.x);

    await studio.drag(studio.node('save'), { x: start.x, y: start.y + 120 });
    await studio.type(studio.field('Node name'), 'read\n');
    await studio.inspector.getByText('is taken').waitFor();
    await studio.type(studio.field('Node name'), 'store\n');
    await studio.linkLabel('people').click();
    await studio.tab('Columns').click();
    await studio.inspector.getByRole('row', { name: 'id int' }).waitFor();
    await studio.type(studio.field('Link name'), 'staff');
    await studio.save();
    const saved = JSON.parse(await studio.read('copy.job.json'));
    expect(saved.links).toEqual({ staff: { from: 'read', to: 'store' } });
    expect(saved.layout.store[1]).toBeGreaterThan(saved.layout.read[1] + 60);

    await studio.node('read').click();
    await studio.page.keyboard.press('Delete');
    await studio.linkLabel('staff').waitFor({ state: 'detached' });
    for (let edit = 0; edit < 4; edit++) await studio.page.keyboard.press('ControlOrMeta+z');
    await studio.save();
    expect(await studio.read('copy.job.json')).toBe(JSON.stringify(copy));
    await studio.button('Redo').click();
    expect((await centreOf(studio.node('save'))).y).toBeGreaterThan(start.y + 60);
  });

  it('finds a component by its Talend name, and edits lists and unions in its form', async () => {
    const studio = await open(copy);
    await studio.type(studio.page.getByLabel('Search components'), 'tSortRow\n');
    await studio.link('read.out', 'sort.in');
    await studio.node('sort').click();
    for (const [at, column] of ['id', 'name'].entries()) {
      await studio.button('Add key').click();
      await studio.field('Column', studio.group(`Key ${at + 1}`)).click();
      await studio.page.getByRole('option', { name: new RegExp(`^${column} `) }).click();
    }
    await studio.button('ascending', studio.group('Key 2')).click();
    await studio.page.keyboard.press('Alt+ArrowUp');

    await studio.type(studio.page.getByLabel('Search components'), 'join');
    await studio.page.getByRole('button', { name: /^Join/ }).click();
    await studio.button('Add key').click();
    await studio.type(studio.field('Left'), 'id');
    await studio.save();
    const { nodes } = JSON.parse(await studio.read('copy.job.json'));
    expect(nodes.sort.keys).toEqual([{ column: 'name', order: 'desc' }, { column: 'id' }]);
    expect(nodes.join.keys).toEqual([{ left: 'id', right: '' }]);
  });

  it('moves nodes with the arrows, and deletes several at once', async () => {
    const studio = await open({ ...copy, layout: { read: [0, 0], save: [300, 0] } });
    await studio.node('save').click();
    await studio.page.keyboard.press('ArrowDown');
    await studio.save();
    expect(JSON.parse(await studio.read('copy.job.json')).layout.save[1]).toBeGreaterThan(0);
    await studio.node('read').click({ modifiers: ['ControlOrMeta'] });
    await studio.inspector.getByText('2 nodes selected').waitFor();
    await studio.button('Delete').click();
    await studio.page.getByText('Drag a component here').waitFor();
  });

  it('edits context variables and the partition count', async () => {
    const studio = await open(copy);
    await studio.button('Add variable').click();
    await studio.type(studio.field('Name'), 'since\n');
    await studio.type(studio.field('Type'), 'day\n');
    await studio.inspector.getByText('That is no type').waitFor();
    await studio.type(studio.field('Type'), 'date\n');
    await studio.type(studio.field('Value'), '2024-01-31');
    await studio.button('Add environment').click();
    await studio.page.keyboard.type('live\n');
    await studio.type(studio.field('Value in live'), '2025-01-01');
    await studio.page.getByRole('combobox', { name: 'Partitions' }).selectOption('2 partitions');
    await studio.save();
    const { context, environments, parallel } = JSON.parse(await studio.read('copy.job.json'));
    expect([context, parallel]).toEqual([{ since: { type: 'date', value: '2024-01-31' } }, { partitions: 2 }]);
    expect(environments).toEqual({ live: { since: '2025-01-01' } });
  });

  it('draws a trigger between subjobs', async () => {
    const studio = await open({
      ...copy,
      nodes: { ...copy.nodes, again: copy.nodes.read, show: { component: 'log-rows' } },
      links: { ...copy.links, shown: { from: 'again', to: 'show' } },
    });
    await studio.link('read.#trigger', 'again.#trigger');
    await studio.inspector.getByRole('combobox').selectOption('has failed');
    await studio.linkLabel('on error').waitFor();
    await studio.save();
    expect(JSON.parse(await studio.read('copy.job.json')).triggers).toEqual([
      { from: 'read', on: 'error', to: 'again' },
    ]);
  });

  it('opens a damaged job as text with its error marked, and gives the canvas back once it is mended', async () => {
    const studio = await open(JSON.stringify(copy, null, 2).replace('"millrace": 1,', '"millrace": 1'));
    await studio.page.locator('.squiggly-error').waitFor();
    expect(await studio.tab('Canvas').isDisabled()).toBe(true);
    await studio.page.getByRole('button', { name: 'a comma is expected' }).click();
    await studio.page.keyboard.type(',');
    await studio.tab('Canvas').click();
    await studio.node('read').waitFor();
  });

  it('asks before it overwrites a file that changed on disk, and before it drops unsaved edits', async () => {
    const studio = await open(copy);
    await studio.type(studio.field('Description'), 'Mine');
    await writeFile(path.join(studio.folder, 'copy.job.json'), JSON.stringify({ ...copy, description: 'Theirs' }));
    await studio.button('Save').click();
    await studio.button('Load the file', studio.dialog).click();
    await expect.poll(() => studio.field('Description').inputValue()).toBe('Theirs');
    await studio.button('Undo').click();

    const leaving = studio.page.waitForEvent('dialog').then((dialog) => dialog.dismiss());
    await studio.page.evaluate('setTimeout(() => location.reload())');
    await leaving;

    await studio.button('Close copy').click();
    await studio.button('Cancel').click();
    expect(await studio.read('copy.job.json')).toContain('Theirs');
    await studio.button('Close copy').click();
    await studio.button('Save', studio.dialog).click();
    await studio.page.getByText('Choose a job on the left').waitFor();
    expect(await studio.read('copy.job.json')).toContain('Mine');
  });

  it('asks for trust and for secrets once, runs in the chosen environment, and shows output as text', async () => {
    const job = {
      ...copy,
      context: { key: { type: 'string', secret: true }, least: { type: 'int', value: 9 } },
      environments: { test: { least: 2 } },
      nodes: {
        read: copy.nodes.read,
        keep: { component: 'filter', condition: 'context.key.length === 6 && row.id >= context.least' },
        show: { component: 'log-rows' },
      },
      links: { people: { from: 'read', to: 'keep' }, kept: { from: 'keep', to: 'show' } },
    };
    const studio = await openStudio(browser, { files: { 'show.job.json': job, 'people.csv': people } });
    await studio.button('Run').click();
    await studio.button('Trust and run').click();
    await studio.type(studio.field('key', studio.dialog), 'sesame\n');
    await studio.ran('Succeeded');
    await studio.linkLabel('kept').getByText('0 rows').waitFor();

    await studio.page.getByRole('combobox', { name: 'Environment' }).selectOption('test');
    await studio.button('Run').click();
    await studio.linkLabel('kept').getByText('1 row').waitFor();
    await studio.page.getByLabel('Output').getByText('<img src=x onerror=alert(1)>').waitFor();
    expect(await studio.page.content()).not.toContain('sesame');
  });

  it('selects the node that failed, tells the failure once, and leads to the manual', async () => {
    const studio = await open(copy, 'id,name\none,Ada\n');
    await studio.button('Run').click();
    await studio.ran('Failed');
    expect(await studio.page.getByRole('alert').textContent()).toContain('one');
    expect(await studio.field('Node name').inputValue()).toBe('read');
    expect(await studio.page.getByText('Standard error').count()).toBe(0);

    await studio.button('Read the guide').click();
    await studio.dialog.getByRole('heading', { name: 'CSV files' }).waitFor();
    await studio.button('Tutorial', studio.dialog).click();
    await studio.page.keyboard.press('Escape');
    await studio.dialog.waitFor({ state: 'detached' });
    await studio.page.keyboard.press('F1');
    await studio.dialog.getByRole('heading', { name: 'Tutorial' }).waitFor();
  });

  it('counts rows during a run, and stops it without publishing', async () => {
    const slowly = '((end) => { while (Date.now() < end); return true; })(Date.now() + 1 + row.id % 1)';
    const studio = await open(
      {
        ...copy,
        nodes: { ...copy.nodes, wait: { component: 'filter', condition: slowly } },
        links: { people: { from: 'read', to: 'wait' }, waited: { from: 'wait', to: 'save' } },
      },
      `id,name\n${`1,${'x'.repeat(1000)}\n`.repeat(30_000)}`,
    );
    await studio.button('Run').click();
    await studio
      .linkLabel('waited')
      .getByText(/^[1-9].* rows$/)
      .waitFor();
    await studio.button('Stop').click();
    await studio.ran('Stopped');
    await expect(studio.read('out.csv')).rejects.toThrow('ENOENT');
  });

  it('opens another project by its path, and offers to create one that is not there', async () => {
    const studio = await open(copy);
    const other = path.join(studio.folder, 'other');
    await studio.button('Open a project').click();
    await studio.type(studio.dialog.getByRole('textbox'), `${other}\n`);
    await studio.dialog.getByText('There is no folder').waitFor();
    await studio.button('Create').click();
    await studio.page.getByText('This project has no jobs yet').waitFor();
  });

  it('uses the desktop’s dialog and menus where there is a bridge', async () => {
    const studio = await open(copy);
    const other = path.join(studio.folder, 'other');
    await mkdir(other);
    await studio.page.addInitScript(`window.millraceDesktop = {
      pickFolder: async () => ${JSON.stringify(other)},
      projectOpened: (folder) => (window.opened = folder),
      onMenuCommand: (listener) => (window.menu = listener),
      onOpenPath: (listener) => (window.openPath = listener),
    }`);
    await studio.page.reload();
    // The page listens for paths only once its first project has loaded.
    await expect.poll(() => studio.page.evaluate('typeof openPath'), { timeout: 20_000 }).toBe('function');
    await studio.button('Open a project').click();
    await expect.poll(() => studio.page.evaluate('opened'), { timeout: 20_000 }).toBe(other);
    await studio.page.evaluate(`openPath(${JSON.stringify(path.join(studio.folder, 'copy.job.json'))})`);
    await studio.node('read').waitFor();
    await studio.page.evaluate('menu("run")');
    await studio.dialog.getByText('Do you trust this project?').waitFor();
  });

  it('follows the system’s theme until the user switches', async () => {
    const studio = await open(copy);
    const theme = () => studio.page.locator('html').getAttribute('data-theme');
    await studio.page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(theme).toBe('dark');
    await Promise.all([studio.page.waitForResponse(/preferences/), studio.button('Light theme').click()]);
    await studio.page.reload();
    await expect.poll(theme).toBe('light');
  });
});
