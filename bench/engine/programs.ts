// Makes the programs that are timed: built jobs, and the peers. All are plain JavaScript, so none pays for a compiler.

import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { BENCH, CACHE, CLI } from '../places.ts';
import { PEER_MODULES } from './install-peers.ts';

const BUILT = path.join(CACHE, 'built');

export const jobFile = (job: string): string => path.join(BENCH, 'jobs', `${job}.job.json`);

export function builtJob(job: string): string {
  execFileSync(process.execPath, [CLI, 'build', jobFile(job), '--out', BUILT], { stdio: ['ignore', 'ignore', 2] });
  return path.join(BUILT, `${job}.mjs`);
}

export function builtProbe(): string {
  const outfile = path.join(BUILT, 'usage-probe.cjs');
  buildSync({ entryPoints: [path.join(import.meta.dirname, 'usage-probe.ts')], outfile, format: 'cjs' });
  return outfile;
}

export function builtPeer(name: 'duckdb' | 'polars' | 'load-data'): string {
  const outfile = path.join(PEER_MODULES, '.peers', `${name}.mjs`);
  buildSync({ entryPoints: [path.join(BENCH, 'peers', `${name}.ts`)], outfile, format: 'esm' });
  return outfile;
}
