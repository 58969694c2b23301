import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';

const SOURCES = [
  '{model,runtime,components-lib,codegen,main,renderer}/**',
  'scripts/build*.ts',
  'docs/**',
  'package.json',
  'package-lock.json',
  'tsconfig*.json',
];

/** Changes whenever anything that goes into dist/ does. */
export function sourceHash(): string {
  const hash = createHash('sha256');
  for (const file of globSync(SOURCES, { ignore: '**/node_modules/**' }).sort()) {
    hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest('hex').slice(0, 32);
}
