// The sample warehouse on a throwaway MySQL server, against that server's own LOAD DATA: `npm run bench:warehouse`.

import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { createConnection } from 'mysql2/promise';
import { z } from 'zod';
import { generateWarehouse } from '../../samples/warehouse/generator/warehouse.ts';
import { startMysqlServer } from '../../scripts/mysql-server.ts';
import { SERVER_FLAGS } from '../engine/mysql-load.ts';
import { duration, goalTable } from '../engine/report.ts';
import { machine, median } from '../figures.ts';
import { CACHE } from '../places.ts';
import { timeLoadData } from './load-data.ts';
import { loadBatches, type Loads } from './loads.ts';

const command = new Command('npm run bench:warehouse --')
  .option('--scale <number>', 'of the data; three times that is loaded too, once', '5')
  .option('--rounds <count>', 'loads at the first scale', '3')
  .parse();
const { scale, rounds } = z
  .object({ scale: z.coerce.number().positive(), rounds: z.coerce.number().int().positive() })
  .parse(command.opts());

mkdirSync(CACHE, { recursive: true });
const scratch = mkdtempSync(path.join(CACHE, 'warehouse-'));
const server = await startMysqlServer(...SERVER_FLAGS);
try {
  const connection = await createConnection(server.url);
  await connection.query('create database warehouse');
  const source = path.join(scratch, 'data');
  const target = { source, warehouse: `${server.url}/warehouse`, scratch };

  const [rows = 0] = generateWarehouse({ scale, seed: 1, folder: source }).sourceRows;
  const [loads, loadData]: [Loads[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    loads.push(loadBatches(target));
    loadData.push(await timeLoadData(connection, scratch));
    console.error(`Round ${round + 1}: ${JSON.stringify({ ...loads.at(-1), loadData: loadData.at(-1) })}`);
  }
  const [moreRows = 0] = generateWarehouse({ scale: scale * 3, seed: 1, folder: source }).sourceRows;
  const larger = loadBatches(target);
  await connection.end();
  print({ loads, loadData: median(loadData), larger, rows, moreRows });
} finally {
  await server.stop();
  rmSync(scratch, { recursive: true });
}

function print(found: { loads: Loads[]; loadData: number; larger: Loads; rows: number; moreRows: number }): void {
  const { loads, loadData, larger, rows, moreRows } = found;
  const historical = median(loads.map((load) => load.historical));
  const incremental = median(loads.map((load) => Math.max(...load.incrementals)));
  const peakMiB = Math.max(...loads.map((load) => load.peakMiB));
  const ratio = (subject: string, own: number, other: number, most: number) => ({
    subject,
    measured: `${(own / other).toFixed(2)} × (${duration(own)} against ${duration(other)})`,
    goal: `at most ${most} ×`,
    isMet: own / other <= most,
  });
  const findings = [
    ratio('Historical load, against LOAD DATA', historical, loadData, 2),
    { subject: 'Its peak memory', measured: `${peakMiB} MiB`, goal: 'under 2048 MiB', isMet: peakMiB < 2048 },
    ratio('The slower incremental, against it', incremental, historical, 0.2),
    ratio(`${(moreRows / rows).toFixed(2)} times the rows (${larger.peakMiB} MiB)`, larger.historical, historical, 3.5),
  ];
  console.log(`${machine()}\nScale ${scale}: ${rows.toLocaleString('en')} source rows\n\n${goalTable(findings)}`);
}
