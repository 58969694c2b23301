// One partition against two, on built scripts: `npm run bench:partitions`.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Job } from '../model/job.ts';
import { machine, median } from './figures.ts';

const ROWS = 1_000_000;
const ROUNDS = 3;
const CLI = path.resolve(import.meta.dirname, '../dist/cli/millrace.js');

const mapTo = (value: string, type: string) => ({
  component: 'map',
  outputs: [
    {
      name: 'out',
      columns: [
        { name: 'id', value: 'orders.id' },
        { name: 'result', value, type },
      ],
    },
  ],
});
const WORKLOADS: Record<string, Job['nodes'][string]> = {
  'a light map': mapTo('orders.qty * orders.price', 'decimal(10,2)'),
  'a heavy map': mapTo('[...orders.note.repeat(8)].sort().join("").slice(0, 12)', 'string'),
  'a sort': { component: 'sort', keys: [{ column: 'note' }] },
};

function ordersCsv(): string {
  const lines = Array.from({ length: ROWS }, (_unused, id) => {
    const scrambled = Math.imul(id + 1, 2654435761) >>> 0;
    return `${id},${scrambled % 9},${((scrambled % 10_000) / 100).toFixed(2)},note ${scrambled.toString(36)}\n`;
  });
  return `id,qty,price,note\n${lines.join('')}`;
}

function jobOf(work: Job['nodes'][string]): Job {
  const types = { id: 'int', qty: 'int', price: 'decimal(8,2)', note: 'string' };
  const columns = Object.entries(types).map(([name, type]) => ({ name, type }));
  return {
    millrace: 1,
    nodes: {
      read: { component: 'read-csv', path: 'orders.csv', columns },
      work,
      save: { component: 'write-csv', path: 'out.csv' },
    },
    links: { orders: { from: 'read', to: 'work' }, done: { from: 'work', to: 'save' } },
  };
}

const folder = mkdtempSync(path.join(tmpdir(), 'millrace-bench-'));
const node = (...args: string[]) => execFileSync(process.execPath, args, { cwd: folder, stdio: 'pipe' });

function timeRun(partitions: number): { seconds: number; output: Buffer } {
  const started = performance.now();
  node('bench.mjs', '--partitions', String(partitions));
  return { seconds: (performance.now() - started) / 1000, output: readFileSync(path.join(folder, 'out.csv')) };
}

try {
  console.log(`${machine()}, ${ROWS.toLocaleString('en')} rows`);
  writeFileSync(path.join(folder, 'orders.csv'), ordersCsv());
  for (const [name, work] of Object.entries(WORKLOADS)) {
    writeFileSync(path.join(folder, 'bench.job.json'), JSON.stringify(jobOf(work)));
    node(CLI, 'build', 'bench.job.json', '--out', '.');
    const pairs = Array.from({ length: ROUNDS }, () => {
      const [one, two] = [timeRun(1), timeRun(2)];
      if (!one.output.equals(two.output)) throw new Error(`${name} wrote other bytes on two partitions.`);
      return { one: one.seconds, two: two.seconds };
    });
    const [one, two] = [median(pairs.map((pair) => pair.one)), median(pairs.map((pair) => pair.two))];
    console.log(`${name.padEnd(12)} one partition ${one.toFixed(2)} s, two ${two.toFixed(2)} s`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
