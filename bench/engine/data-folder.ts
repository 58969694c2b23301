// Keeps generated files from one run of the benchmark to the next.

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { TABLES, tableText, type TableName } from './tables.ts';

const SAMPLE_ROWS = 1000;

/** Changes with the generator, so that files of an older one are not used. */
function fingerprint(): string {
  const hash = createHash('sha256');
  const isTable = (name: string): name is TableName => name in TABLES;
  for (const name of Object.keys(TABLES).filter(isTable)) {
    for (const piece of tableText(name, SAMPLE_ROWS)) hash.update(piece);
  }
  return hash.digest('hex').slice(0, 6);
}

/** Gives a folder under `cache` that has these tables. */
export async function dataFolder(cache: string, rows: number, tables: readonly TableName[]): Promise<string> {
  const folder = path.join(cache, `${rows}-${fingerprint()}`);
  await mkdir(folder, { recursive: true });
  for (const name of tables) {
    const file = path.join(folder, `${name}.csv`);
    if (existsSync(file)) continue;
    console.error(`Writing ${file}`);
    const unfinished = `${file}.${process.pid}.tmp`;
    await writeFile(unfinished, tableText(name, rows));
    await rename(unfinished, file);
  }
  return folder;
}
