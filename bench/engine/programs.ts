// Makes the programs that are timed: built jobs, and the peers. All are plain JavaScript, so none pays for a compiler.

import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { z } from 'zod';

const BENCH = path.resolve(import.meta.dirname, '..');
export const ROOT = path.dirname(BENCH);
export const CLI = path.join(ROOT, 'dist/cli/millrace.js');
const BUILT = path.join(ROOT, '.cache/bench/built');
const MODULES = path.join(BENCH, 'node_modules');

const PEERS = { DuckDB: '@duckdb/node-api', Polars: 'nodejs-polars' };
const Manifest = z.object({ version: z.string() });
const Wanted = z.object({ dependencies: z.record(z.string(), z.string()) });

/** What a step prints goes to standard error, which leaves standard output to the results. */
const node = (args: readonly string[], cwd = ROOT) => execFileSync(process.execPath, args, { cwd, stdio: [0, 2, 2] });
const readJson = (file: string): unknown => JSON.parse(readFileSync(file, 'utf8'));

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
  const outfile = path.join(MODULES, '.peers', `${name}.mjs`);
  buildSync({ entryPoints: [path.join(BENCH, 'peers', `${name}.ts`)], outfile, format: 'esm' });
  return outfile;
}

function installedVersion(name: string): string | undefined {
  const manifest = path.join(MODULES, name, 'package.json');
  return existsSync(manifest) ? Manifest.parse(readJson(manifest)).version : undefined;
}

function npm(...args: string[]): void {
  const program = process.env.npm_execpath;
  if (program === undefined) throw new Error('The peers are not installed. Start this with `npm run bench`.');
  node([program, ...args, '--prefix', BENCH], BENCH);
}

/** Installs the peers if need be, checks the types of the code that calls them, and gives their versions. */
export function installPeers(): string {
  const { dependencies } = Wanted.parse(readJson(path.join(BENCH, 'package.json')));
  if (Object.entries(dependencies).some(([name, version]) => installedVersion(name) !== version)) npm('ci');
  // Its manifest asks for a later Node than it needs, so on Node 20 npm leaves it out unless it is named.
  const abi = process.platform === 'linux' ? '-gnu' : process.platform === 'win32' ? '-msvc' : '';
  const binary = `${PEERS.Polars}-${process.platform}-${process.arch}${abi}`;
  if (installedVersion(binary) === undefined) {
    npm('install', '--no-save', `${binary}@${installedVersion(PEERS.Polars) ?? ''}`);
  }
  node(['node_modules/typescript-native/bin/tsc', '-p', 'bench/peers']);
  return Object.entries(PEERS)
    .map(([peer, name]) => `${peer} (${name} ${installedVersion(name) ?? ''})`)
    .join(', ');
}
