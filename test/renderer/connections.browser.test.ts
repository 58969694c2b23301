import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, it, onTestFinished } from 'vitest';
import { launchChromium, skipsBrowserTests } from '../support/browser.ts';
import { dropFiles } from './drop-files.ts';
import { openStudio } from './studio-page.ts';

it.skipIf(skipsBrowserTests)('writes a dropped XML file through a connection, and follows its changes', async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const save = { component: 'write-db', url: 'sqlite:out/data.db', table: 'orders' };
  const job = { millrace: 1, nodes: { save }, layout: { save: [300, 0] } };
  const studio = await openStudio(browser, { files: { 'load.job.json': job }, job: 'load.job.json' });

  await dropFiles(studio, { 'orders.xml': '<orders><order id="1"/><order id="2"/></orders>' }, { x: 90, y: 90 });
  expect(await studio.field('Loop').inputValue()).toBe('/orders/order');
  expect(await studio.field('Encoding').count()).toBe(0);
  await studio.inspector.getByRole('button', { name: 'More settings' }).click();
  await studio.field('Encoding').waitFor();
  await studio.node('readOrders').getByRole('img', { name: 'next step' }).waitFor();
  await studio.inspector.getByText('Next, pass on the rows').waitFor();
  await studio.link('readOrders.out', 'save.in');

  await studio.node('save').click();
  await studio.button('Use a new connection').click();
  await studio.type(studio.field('Name', studio.dialog), 'shop');
  await studio.type(studio.field('File', studio.dialog), 'shop.db\n');
  await studio.inspector.getByText('SQLite file: shop.db').waitFor();
  await studio.save();

  await studio.button('Edit the connection shop').click();
  await studio.type(studio.field('Name', studio.dialog), 'store\n');
  await studio.button('Rename').click();
  await studio.button('Edit the connection store').waitFor();
  expect(JSON.parse(await studio.read('load.job.json')).nodes.save).toEqual({
    component: 'write-db',
    connection: 'store',
    table: 'orders',
  });

  await studio.button('Run').click();
  await studio.ran('Succeeded');
  const database = new DatabaseSync(path.join(studio.folder, 'shop.db'));
  expect(database.prepare('select id from orders').all()).toEqual([{ id: 1 }, { id: 2 }]);
  database.close();

  await studio.drop('write', 'Database', 'copy', { x: 500, y: 300 });
  await studio.button('Edit the connection store').waitFor();
  await studio.node('copy').getByRole('img', { name: 'next step' }).waitFor();
  await studio.button('Check').click();
  await studio.node('copy').getByRole('img', { name: 'error' }).waitFor();

  await writeFile(path.join(studio.folder, 'millrace.project.json'), '{ "millrace": 1 }');
  await studio.inspector.getByText('does not have').waitFor();
});
