// Built jobs beside DuckDB, Polars and MySQL's own loader: `npm run bench -- --help`.

import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import path from 'node:path';
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { messageOf } from '../../model/values/error-message.ts';
import { machine } from '../figures.ts';
import { CACHE } from '../places.ts';
import { installPeers } from './install-peers.ts';
import { MEMORY_WORKLOADS } from './memory-workloads.ts';
import { builtProbe } from './programs.ts';
import { report } from './report.ts';
import type { Outcome } from './setup.ts';
import { SPEED_WORKLOADS } from './speed-workloads.ts';

const WORKLOADS = { ...SPEED_WORKLOADS, ...MEMORY_WORKLOADS };

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

const command = new Command('npm run bench --')
  .addArgument(
    new Argument('[workloads...]', 'by default, all but those of memory').choices([
      ...Object.keys(WORKLOADS),
      'memory',
    ]),
  )
  .option('--rows <count>', 'how many orders', count, 5_000_000)
  .option('--rounds <count>', 'runs of each program; by default 5, or 1 for memory', count)
  .option('--threads <count>', 'for Millrace and the peers alike', count, availableParallelism())
  .addOption(
    new Option('--data <folder>', 'where generated data is kept').env('BENCH_DATA').default(CACHE, '.cache/bench'),
  )
  .parse();
const { rows, rounds, threads, data } = command.opts<{
  rows: number;
  rounds?: number;
  threads: number;
  data: string;
}>();
const asked = command.args.length === 0 ? Object.keys(SPEED_WORKLOADS) : command.args;
const isChosen = (name: string) => asked.includes(name) || (asked.includes('memory') && name in MEMORY_WORKLOADS);

const peers = installPeers();
const cache = path.resolve(data);
mkdirSync(cache, { recursive: true });
// Beside the data, since the system's temporary folder may be held in memory.
const scratch = mkdtempSync(path.join(cache, 'run-'));
const shared = { rows, threads, cache, scratch, output: path.join(scratch, 'out.csv'), probe: builtProbe() };
const outcomes = new Map<string, Outcome>();

for (const [name, workload] of Object.entries(WORKLOADS).filter(([name]) => isChosen(name))) {
  console.error(`Running ${name}`);
  try {
    outcomes.set(name, await workload({ ...shared, rounds: rounds ?? (name in MEMORY_WORKLOADS ? 1 : 5) }));
  } catch (error) {
    console.error(`${name} failed. ${messageOf(error)}`);
    outcomes.set(name, { results: [], findings: [{ subject: name, measured: 'failed', goal: '', isMet: false }] });
    process.exitCode = 1;
  }
}
rmSync(scratch, { recursive: true });

console.log(`\n${machine()}, ${(totalmem() / 2 ** 30).toFixed(0)} GiB, ${process.platform}; ${peers}`);
console.log(`${rows.toLocaleString('en')} rows, ${threads} threads\n\n${report(outcomes)}`);
