// Makes the pictures of the studio in docs/images/. Run `npm run build` first.

import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { libraryData, libraryJoin } from '../test/renderer/partitioned-jobs.ts';
import { launchChromium } from '../test/support/browser.ts';
import { job, output, read } from '../test/support/job-parts.ts';
import { newUserEnvironment } from '../test/support/user-environment.ts';

// A new user has the samples as they ship. The server reads these variables as it loads.
const home = await mkdtemp(path.join(tmpdir(), 'millrace-screenshot-'));
Object.assign(process.env, newUserEnvironment(home));
const { startStudio } = await import('../main/studio/server.ts');
const browser = await launchChromium();

async function shoot(
  picture: string,
  target: string | undefined,
  prepare: (page: Page) => Promise<void>,
  colorScheme: 'light' | 'dark' = 'light',
) {
  const studio = await startStudio({ target, port: 0 });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5, colorScheme });
    await page.goto(studio.url);
    await prepare(page);
    await page.mouse.move(0, 0);
    await page.screenshot({ path: path.join(import.meta.dirname, '../docs/images', picture) });
  } finally {
    await studio.close();
  }
}

async function run(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await page.getByText('Succeeded').waitFor();
}

async function writeProject(name: string, drawn: object, data: Record<string, string>): Promise<string> {
  const folder = path.join(home, name);
  const files = { ...data, [`${name}.job.json`]: JSON.stringify(drawn) };
  await mkdir(folder);
  for (const [file, text] of Object.entries(files)) await writeFile(path.join(folder, file), text);
  return path.join(folder, `${name}.job.json`);
}

const orderData = {
  'orders.csv': 'order_id,shop_id,qty,price,note\n1003,77,3,19.99,\n1004,78,1,5.00,gift\n1005,91,2,7.25,\n',
  'shops.csv': 'id,name,country\n77,Harbour Books,de\n78,Blue Tile Works,pt\n',
};

const sales = job(
  {
    readOrders: read('orders.csv', 'order_id int', 'shop_id int', 'qty int', 'price decimal(8,2)', 'note string?'),
    readShops: read('shops.csv', 'id int', 'name string', 'country string'),
    enrich: {
      component: 'map',
      lookups: [{ link: 'shops', join: 'inner', keys: [{ column: 'id', value: 'orders.shop_id' }] }],
      vars: [{ name: 'total', value: 'orders.qty * orders.price' }],
      outputs: [
        output(
          'sales',
          [
            'order_id = orders.order_id',
            'shop = shops.name',
            'country string = shops.country.toUpperCase()',
            'total decimal(12,2) = vars.total',
            'note string = orders.note.trim()',
          ],
          { filter: 'vars.total > 0' },
        ),
        output('unknown', ['order_id = orders.order_id', 'shop_id = orders.shop_id'], { catches: 'unmatched' }),
      ],
    },
  },
  { orders: 'readOrders > enrich.main', shops: 'readShops > enrich.lookup', sales: 'enrich.sales > sales.csv' },
);

try {
  await shoot('studio.png', undefined, async (page) => {
    await run(page);
    await page.getByLabel('Node readCustomers', { exact: true }).click();
    await page.getByRole('tab', { name: 'Data' }).click();
    await page.getByText('12 rows in all').waitFor();
  });
  await shoot(
    'map-editor.png',
    await writeProject('sales', sales, orderData),
    async (page) => {
      await page.getByLabel('Node enrich', { exact: true }).dblclick();
      await page.getByText('59.97').first().waitFor();
      await page.getByRole('grid', { name: 'Variables' }).locator('[data-field=name]').getByText('total').click();
    },
    'dark',
  );
  await shoot('partitions.png', await writeProject('library-join', libraryJoin, libraryData), async (page) => {
    await run(page);
    await page.locator('.link-label', { hasText: 'books' }).click();
    await page.getByRole('button', { name: 'Show the lost rows' }).click();
    await page.getByText('4 of 8 pairs are lost').waitFor();
  });
} finally {
  await browser.close();
  await rm(home, { recursive: true, force: true });
}
