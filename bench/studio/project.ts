// The project that the studio's benchmark opens.

import { closeSync, openSync, writeFileSync, writeSync } from 'node:fs';
import path from 'node:path';
import type { Job } from '../../model/job.ts';
import { largeJob } from '../large-job.ts';

const GIGABYTE = 1e9;
const WIDTH = 300;
const NAMES = Array.from({ length: WIDTH }, (_unused, at) => `c${at}`);

const chain = (read: object, work: Job['nodes'][string]): Job => ({
  millrace: 1,
  nodes: { read: { component: 'read-csv', ...read }, work, save: { component: 'write-csv', path: 'out.csv' } },
  links: { rows: { from: 'read', to: 'work' }, done: { from: 'work', to: 'save' } },
});

/** So that the whole job fits the window, which one long chain does not. */
function inRows(job: Job): Job {
  const places = Object.keys(job.nodes).map((name, at): [string, [number, number]] => [
    name,
    [(at % 21) * 300, Math.floor(at / 21) * 240],
  ]);
  return { ...job, layout: Object.fromEntries(places) };
}

const ORDERS = Object.entries({ id: 'int', day: 'date', price: 'decimal(8,2)', note: 'string' });
const computed = NAMES.map((name) => ({ name, type: 'int', value: `rows.${name} + 1` }));

const JOBS: Record<string, Job> = {
  huge: chain(
    { path: 'huge.csv', columns: ORDERS.map(([name, type]) => ({ name, type })) },
    { component: 'filter', condition: 'row.id > 0' },
  ),
  large: inRows(largeJob({ blocks: 43, threshold: 0, added: [], noteLength: 10, wrongJoins: 0 })),
  wide: chain(
    { path: 'wide.csv', columns: NAMES.map((name) => ({ name, type: 'int' })) },
    { component: 'map', outputs: [{ name: 'out', columns: computed }] },
  ),
};

export function writeProject(folder: string): void {
  for (const [name, job] of Object.entries(JOBS))
    writeFileSync(path.join(folder, `${name}.job.json`), JSON.stringify(job, null, 2));
  const wideRows = Array.from({ length: 500 }, (_unused, row) => NAMES.map((_name, at) => row + at).join());
  writeFileSync(path.join(folder, 'wide.csv'), `${[NAMES.join(), ...wideRows].join('\n')}\n`);

  const block = Array.from(
    { length: 100_000 },
    (_unused, id) => `${id},2024-05-17,${id % 997}.25,order number ${id}\n`,
  ).join('');
  const file = openSync(path.join(folder, 'huge.csv'), 'w');
  let size = writeSync(file, 'id,day,price,note\n');
  while (size < GIGABYTE) size += writeSync(file, block);
  closeSync(file);
}
