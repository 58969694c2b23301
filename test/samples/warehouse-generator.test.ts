import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sizesAt } from '../../samples/warehouse/generator/sizes.ts';
import { generateWarehouse } from '../../samples/warehouse/generator/warehouse.ts';

const root = mkdtempSync(join(tmpdir(), 'warehouse-generator-'));
const data = join(root, 'data');
const BATCHES = [1, 2, 3];
let sourceRows;

beforeAll(() => {
  ({ sourceRows } = generateWarehouse({ scale: 0.02, seed: 1, folder: data }));
}, 60_000);
afterAll(() => rmSync(root, { recursive: true, force: true }));

const namesIn = (batch) => readdirSync(join(data, `Batch${batch}`)).sort();
const text = (batch, name) => readFileSync(join(data, `Batch${batch}`, name), 'latin1');
const lines = (batch, name) => text(batch, name).split('\r\n').slice(0, -1);
/** Without the change-capture fields. */
const rows = (batch, name) => lines(batch, name).map((line) => line.split('|').slice(batch > 1 ? 2 : 0));
const finwire = () =>
  namesIn(1)
    .filter((name) => /^FINWIRE\d{4}Q\d$/.test(name))
    .flatMap((name) => lines(1, name));
const records = (type) => finwire().filter((line) => line.slice(15, 18) === type);
const repeats = (keys) => keys.length - new Set(keys).size;
const cents = (amount) => Math.round(Number(amount) * 100);

const actions = () =>
  [
    ...text(1, 'CustomerMgmt.xml').matchAll(
      /ActionType="(\w+)" ActionTS="(.+?)">\s*<Customer C_ID="(\d+)"(.*?)<\/TPCDI:Action>/gs,
    ),
  ].map(([, type, time, id, body]) => ({ type, time, id, body }));

function audit(batch) {
  const totals = {};
  for (const name of namesIn(batch).filter((name) => name.endsWith('_audit.csv'))) {
    for (const [, , , attribute, value] of lines(batch, name)
      .slice(1)
      .map((line) => line.split(','))) {
      totals[attribute] = (totals[attribute] ?? 0) + Number(value);
    }
  }
  return totals;
}

function digests(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => !/^Batch\d$/.test(name));
  return Object.fromEntries(
    names.map((name) => [
      name,
      createHash('md5')
        .update(readFileSync(join(folder, name)))
        .digest('hex'),
    ]),
  );
}

describe('the generated data', () => {
  test.each(BATCHES)('batch %i is ASCII with CR LF, and has the rows that the report says', (batch) => {
    expect(namesIn(batch).filter((name) => /[^\t\r\n -~]|[^\r]\n/.test(text(batch, name)))).toEqual([]);
    const sources = namesIn(batch).filter((name) => !/_audit|BatchDate|\.xml/.test(name));
    const count = sources.reduce((sum, name) => sum + lines(batch, name).length, batch === 1 ? actions().length : 0);
    expect(sourceRows[batch - 1]).toBe(count);
    expect(readFileSync(join(data, 'report.txt'), 'utf8')).toContain(`Batch${batch}: ${count} source rows`);
  });

  test('has every day, every second and every quarter', () => {
    expect(lines(1, 'Date.txt')).toHaveLength(25_933);
    expect(lines(1, 'Time.txt')).toHaveLength(86_400);
    expect(namesIn(1).filter((name) => name.startsWith('FINWIRE'))).toHaveLength(2 * 203);
  });

  test('has FINWIRE records of every length, in time order, and counts them', () => {
    const lengths = new Set(finwire().map((line) => `${line.slice(15, 18)} ${line.length}`));
    expect([...lengths].sort()).toEqual(['CMP 543', 'FIN 196', 'FIN 246', 'SEC 170', 'SEC 220']);
    const times = finwire().map((line) => line.slice(0, 15));
    expect(times).toEqual(times.toSorted());
    expect(audit(1)).toMatchObject({
      FW_CMP: records('CMP').length,
      FW_SEC: records('SEC').length,
      FW_FIN: records('FIN').length,
    });
  });

  test.each(BATCHES)('counts the facts and the trade alerts of batch %i', (batch) => {
    const trades = rows(batch, 'Trade.txt');
    const above = (field) => trades.filter((row) => cents(row[field]) > cents(row[10]) * Number(row[6])).length;
    const watches = rows(batch, 'WatchHistory.txt');
    expect(Math.min(above(11), above(12))).toBeGreaterThan(0);
    expect(audit(batch)).toMatchObject({
      T_NEW: lines(batch, 'Trade.txt').filter((line) => !line.startsWith('U')).length,
      T_CanceledTrades: trades.filter((row) => row[2] === 'CNCL').length,
      T_InvalidCharge: above(11),
      T_InvalidCommision: above(12),
      HH_RECORDS: lines(batch, 'HoldingHistory.txt').length,
      DM_RECORDS: lines(batch, 'DailyMarket.txt').length,
      P_RECORDS: lines(batch, 'Prospect.csv').length,
      WH_RECORDS: watches.length,
      WH_ACTIVE: watches.filter((row) => row[3] === 'ACTV').length,
    });
  });

  test('counts the customer changes that merge into one version', () => {
    const changes = actions().filter(({ type }) => ['NEW', 'UPDCUST', 'INACT'].includes(type));
    const merged = [
      repeats(changes.map(({ id, time }) => `${id} ${time.slice(0, 10)}`)),
      ...[2, 3].map((batch) => repeats(rows(batch, 'Customer.txt').map(([id]) => id))),
    ];
    expect(Math.min(...merged)).toBeGreaterThan(0);
    expect(BATCHES.map((batch) => audit(batch).C_ID_HIST)).toEqual(merged);
  });

  test('places a watch once, and removes it at most once and afterwards', () => {
    const lives = new Map();
    for (const batch of BATCHES) {
      for (const [customer, symbol, , action] of rows(batch, 'WatchHistory.txt')) {
        lives.set(`${customer} ${symbol}`, `${lives.get(`${customer} ${symbol}`) ?? ''}${action}${batch}`);
      }
    }
    const kinds = [...new Set(lives.values())];
    expect(kinds.filter((life) => !/^ACTV\d(CNCL\d)?$/.test(life))).toEqual([]);
    expect(kinds).toEqual(expect.arrayContaining(['ACTV1CNCL2', 'ACTV2CNCL2', 'ACTV2CNCL3']));
  });

  test('has the corner cases of the history rules', () => {
    expect(repeats(records('CMP').map((line) => line.slice(0, 15) + line.slice(78, 88)))).toBeGreaterThan(0);
    expect(repeats(records('CMP').map((line) => line.slice(15)))).toBeGreaterThan(0);
    expect(repeats(records('SEC').map((line) => line.slice(0, 33)))).toBeGreaterThan(0);
    expect(records('FIN').some((line) => Number(line.slice(73, 85)) < 0)).toBe(true);
    const names = new Set(records('CMP').map((line) => line.slice(18, 78)));
    expect(repeats([...names].map((name) => name.toUpperCase()))).toBeGreaterThan(0);

    const all = actions();
    expect(all.map(({ time }) => time)).toEqual(all.map(({ time }) => time).sort());
    expect(repeats(all.map(({ id, time }) => `${id} ${time}`))).toBeGreaterThan(0);
    expect(all.some(({ body }) => body.split('<Account ').length > 2)).toBe(true);
    expect(all.some(({ type, body }) => type === 'UPDCUST' && body.includes('C_TIER=""'))).toBe(true);
    for (const day of ['1917-07-06', '1917-07-07', '2017-07-07', '2017-07-08']) {
      expect(all.some(({ body }) => body.includes(`C_DOB="${day}"`))).toBe(true);
    }
    expect(text(1, 'Prospect.csv')).toContain('"" Stores"');
  });

  test('grows in proportion to the scale', () => {
    const [small, large] = [sizesAt(5), sizesAt(15)];
    expect(large.history.trades).toBe(3 * small.history.trades);
    expect(large.quotedSecurities).toBe(3 * small.quotedSecurities);
  });
});

describe('the output folder', () => {
  test('gets the same bytes for the same seed, whatever an earlier run left, and keeps other files', () => {
    const folder = join(root, 'again');
    generateWarehouse({ scale: 0.001, seed: 2, folder });
    expect(readFileSync(join(folder, 'Batch1', 'HR.csv'), 'latin1')).not.toBe(text(1, 'HR.csv'));
    // As an interrupted run leaves it: listed, but without a size.
    writeFileSync(join(folder, 'Batch1', 'FINWIRE1966Q4'), 'stale');
    appendFileSync(join(folder, 'generated-files.txt'), 'Batch1/FINWIRE1966Q4\n');
    writeFileSync(join(folder, 'notes.txt'), 'mine');

    generateWarehouse({ scale: 0.02, seed: 1, folder });
    expect(digests(folder)).toEqual({ ...digests(data), 'notes.txt': expect.any(String) });
  }, 60_000);

  test.each(['Batch1/FINWIRE1966Q4', 'Batch2/Trade.txt', 'report.txt', 'generated-files.txt', 'Batch3'])(
    'is left alone when %s is the user’s',
    (name) => {
      const folder = mkdtempSync(join(root, 'foreign-'));
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), 'mine');
      expect(() => generateWarehouse({ scale: 0.02, seed: 1, folder })).toThrow(basename(name));
      expect(readdirSync(folder)).toHaveLength(1);
      expect(readFileSync(join(folder, name), 'utf8')).toBe('mine');
    },
  );

  test('is left alone when a generated file has been edited', () => {
    const folder = join(root, 'edited');
    for (const name of ['generated-files.txt', 'Batch2'])
      cpSync(join(data, name), join(folder, name), { recursive: true });
    appendFileSync(join(folder, 'Batch2', 'Trade.txt'), 'mine');
    const before = digests(folder);
    expect(() => generateWarehouse({ scale: 0.02, seed: 1, folder })).toThrow(/Trade\.txt has changed/);
    expect(digests(folder)).toEqual(before);
  });

  test.each([
    [0, 1, /scale must be/],
    [Infinity, 1, /scale must be/],
    [1, 1.5, /seed must be/],
  ])('is not made for scale %d and seed %d', (scale, seed, message) => {
    const folder = join(root, 'never');
    expect(() => generateWarehouse({ scale, seed, folder })).toThrow(message);
    expect(existsSync(folder)).toBe(false);
  });
});

test('the command explains a mistake without a stack trace', () => {
  const script = fileURLToPath(new URL('../../samples/warehouse/generator/generate.ts', import.meta.url));
  const args = ['--import', 'tsx', script, '--scale', 'big', '--out', join(root, 'never')];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect(stderr).toContain('--scale takes a number, not "big".');
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(1);
}, 30_000);
