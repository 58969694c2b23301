import { readFileSync } from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { parse } from 'csv-parse/sync';
import { expect, it, onTestFinished } from 'vitest';
import { launchChromium, skipsBrowserTests } from '../support/browser.ts';
import { MapPage } from './map-editor/map-page.ts';
import { openStudio, type StudioPage } from './studio-page.ts';

const SAMPLE = path.join(import.meta.dirname, '../../samples/customers-by-city');
const DATA = ['data/customers.csv', 'data/cities.csv'];

function rowsOf(csv: string): Record<string, string>[] {
  return parse(csv, { columns: true });
}

it.skipIf(skipsBrowserTests)(
  'draws the Talend sample on an empty canvas, and runs it',
  { timeout: 180_000 },
  async () => {
    const files = Object.fromEntries(DATA.map((file) => [file, readFileSync(path.join(SAMPLE, file), 'utf8')]));
    const [customers = [], cities = []] = Object.values(files).map(rowsOf);
    const countries = new Map(cities.map(({ city, country }) => [city, country]));
    const known = customers.filter(({ city }) => countries.has(city?.trim()));
    const unknown = customers.filter((customer) => !known.includes(customer));
    expect(Math.min(known.length, unknown.length)).toBeGreaterThan(1);

    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const studio = await openStudio(browser, { files });
    const { page } = studio;
    await studio.button('Create a job').click();
    await studio.type(studio.field('Name', studio.dialog), 'by-city\n');

    await drawReader(studio, 'readCustomers', 'data/customers.csv', 130, {
      id: 'int',
      name: 'string',
      city: 'string',
      balance: 'decimal(10,2)',
    });
    await drawReader(studio, 'readCities', 'data/cities.csv', 330, { city: 'string', country: 'string' });
    await drawMap(studio);
    await drawWriters(studio);

    // The lookup's key was misspelt. Its problem leads to the cell, with the fault selected.
    await page.locator('.problem-list').getByRole('button', { name: 'Did you mean city?' }).click();
    await page.locator('.expression-editor').waitFor();
    await page.keyboard.type('customers.city.trim()\n');
    await new MapPage(studio).shows('Output known', 'country', JSON.stringify(countries.get(known[0]?.city?.trim())));
    await studio.button('Canvas').click();
    await page.getByText('No problems.').waitFor();

    await studio.save();
    expect(JSON.parse(await studio.read('by-city.job.json')).links).toEqual({
      customers: { from: 'readCustomers', to: 'match.main' },
      cities: { from: 'readCities', to: 'match.lookup' },
      known: { from: 'match.known', to: 'load' },
      unknown: { from: 'match.unknown', to: 'reject' },
    });

    await studio.tab('Code').click();
    await page.locator('.monaco-editor .view-line', { hasText: /\/\/\smatch:/ }).waitFor();
    await studio.tab('Plan').click();
    await page.locator('.plan', { hasText: 'readCustomers' }).waitFor();

    await studio.tab('Canvas').click();
    await studio.button('Run').click();
    await studio.ran('Succeeded');
    for (const [link, rows] of Object.entries({ customers, cities, known, unknown })) {
      expect(await studio.linkLabel(link).textContent()).toBe(`${link}${rows.length.toLocaleString('en')} rows`);
    }

    const database = new DatabaseSync(path.join(studio.folder, 'out/shop.db'));
    const loaded = database
      .prepare("select id, name, city, country, printf('%.2f', balance) as balance from customers order by rowid")
      .all();
    database.close();
    expect(loaded).toEqual(
      known.map(({ id, name, city, balance }) => ({
        id: Number(id),
        name,
        city,
        balance,
        country: countries.get(city?.trim()),
      })),
    );
    expect(rowsOf(await studio.read('out/unknown.csv'))).toEqual(
      unknown.map(({ id, name, city, balance }) => ({ id, name, city, balance })),
    );
  },
);

async function drawReader(studio: StudioPage, name: string, file: string, y: number, columns: Record<string, string>) {
  await studio.drop('read', 'CSV file', name, { x: 130, y });
  await studio.type(studio.field('File'), file);
  for (const [column, type] of Object.entries(columns)) {
    await studio.button('Add column').click();
    await studio.page.keyboard.type(column);
    await studio.page.keyboard.press('Tab');
    await studio.page.keyboard.type(type);
  }
}

async function drawMap(studio: StudioPage) {
  await studio.drop('transform', 'Map', 'match', { x: 420, y: 230 });
  await studio.link('readCustomers.out', 'match.main');
  await studio.link('readCities.out', 'match.lookup');

  const map = new MapPage(studio);
  const { keyboard } = studio.page;
  await map.open('match');
  await map.choose(map.control('Input cities', 'join'), 'inner');
  await map.choose(map.control('Input cities', 'add'), 'city');
  await keyboard.type('customers.cty');
  await map.table('Output out').getByText('out', { exact: true }).dblclick();
  await keyboard.type('known\n');

  await map.cell('Input customers', 'id', 'name').click();
  await map.cell('Input customers', 'balance', 'name').click({ modifiers: ['Shift'] });
  await studio.drag(map.cell('Input customers', 'name', 'name'), map.control('Output known', 'add'));
  await studio.drag(map.cell('Input cities', 'country', 'name'), map.control('Output known', 'add'));

  await studio.button('Add output').click();
  await keyboard.type('unknown\n');
  await map.choose(map.control('Output unknown', 'catches'), 'unmatched');
  await studio.button('Map by name').click();
  await studio.button('Canvas').click();
}

async function drawWriters(studio: StudioPage) {
  await studio.drop('write', 'Database', 'load', { x: 710, y: 150 });
  await studio.type(studio.field('URL'), 'sqlite:out/shop.db');
  await studio.type(studio.field('Table'), 'customers');
  await studio.drop('write', 'CSV file', 'reject', { x: 710, y: 350 });
  await studio.type(studio.field('File'), 'out/unknown.csv');
  await studio.link('match.known', 'load.in');
  await studio.link('match.unknown', 'reject.in');
}
