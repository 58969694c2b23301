// The peers have a package.json of their own, so that only those who run the benchmark download them.

import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { inRepository } from '../../scripts/repository.ts';
import { BENCH } from '../places.ts';

export const PEER_MODULES = path.join(BENCH, 'node_modules');
const PEERS = { DuckDB: '@duckdb/node-api', Polars: 'nodejs-polars' };
const Manifest = z.object({ version: z.string() });
const Wanted = z.object({ dependencies: z.record(z.string(), z.string()) });

/** What a step prints goes to standard error, which leaves standard output to the results. */
const node = (args: readonly string[], cwd = inRepository('.')) =>
  execFileSync(process.execPath, args, { cwd, stdio: [0, 2, 2] });
const readJson = (file: string): unknown => JSON.parse(readFileSync(file, 'utf8'));

function installedVersion(name: string): string | undefined {
  const manifest = path.join(PEER_MODULES, name, 'package.json');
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
