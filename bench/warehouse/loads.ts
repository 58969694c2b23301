// Times the warehouse's built jobs as whole processes.

import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { inRepository } from '../../scripts/repository.ts';
import { CLI } from '../places.ts';

interface Target {
  readonly source: string;
  readonly warehouse: string;
  readonly scratch: string;
}

/** Times are in seconds. The memory is the historical load's, without the server. */
export interface Loads {
  readonly historical: number;
  readonly incrementals: readonly number[];
  readonly peakMiB: number;
}

const Report = z.object({ peakMemoryBytes: z.number() });

function run(job: string, scratch: string, values: Readonly<Record<string, string>>) {
  const node = (...args: string[]) => execFileSync(process.execPath, args, { stdio: ['ignore', 'ignore', 2] });
  const [script, report] = [path.join(scratch, `${job}.mjs`), path.join(scratch, 'report.json')];
  if (!existsSync(script)) node(CLI, 'build', inRepository(`samples/warehouse/${job}.job.json`), '--out', scratch);
  const start = performance.now();
  node(script, '--report', report, ...Object.entries(values).flatMap(([name, value]) => ['--set', `${name}=${value}`]));
  const seconds = (performance.now() - start) / 1000;
  return { seconds, ...Report.parse(JSON.parse(readFileSync(report, 'utf8'))) };
}

export function loadBatches({ source, warehouse, scratch }: Target): Loads {
  run('create-tables', scratch, { warehouse });
  const { seconds, peakMemoryBytes } = run('historical', scratch, { source, warehouse });
  return {
    historical: seconds,
    incrementals: ['2', '3'].map((batch) => run('incremental', scratch, { source, warehouse, batch }).seconds),
    peakMiB: Math.round(peakMemoryBytes / 2 ** 20),
  };
}
