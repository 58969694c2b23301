// Builds dist/. With names of parts as arguments, it builds only those.
// With --if-stale, it does nothing when dist/ was built whole from the sources as they are now.

import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { chmod, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { glob } from 'tinyglobby';
import { REQUIRE_BANNER } from '../codegen/bundle/bundler.ts';
import { buildRequiring } from './build-requires.ts';
import { buildRuntime } from './build-runtime.ts';
import { sourceHash } from './source-hash.ts';

/** Cached jobs are keyed by this, so that none outlives the compiler and runtime that made it. */
const BUILD_ID = 'dist/build-id';

/** Each gives the files that it wrote. Large tools are imported where used, to keep the other parts quick. */
const PARTS: Record<string, () => Promise<string[]>> = {
  runtime: buildRuntime,

  declarations: async () => (await import('./build-declarations.ts')).buildDeclarations(),

  /** The command line and the desktop shell, which share most of their code. */
  cli: async () => {
    const entryPoints = ['main/cli/millrace.ts', 'main/desktop/main.ts', 'main/desktop/server-main.ts'];
    const files = await buildRequiring(
      {
        entryPoints,
        format: 'esm',
        outdir: 'dist',
        chunkNames: 'chunks/[name]-[hash]',
        splitting: true,
        packages: 'external',
        banner: { js: REQUIRE_BANNER },
      },
      (module) => module.includes('ts-morph'),
    );
    await chmod('dist/cli/millrace.js', 0o755);
    return files;
  },

  /** In Electron's sandbox a preload script must be one CommonJS file. */
  preload: () =>
    buildRequiring({
      entryPoints: ['main/desktop/preload.ts'],
      outfile: 'dist/desktop/preload.cjs',
      format: 'cjs',
      external: ['electron'],
    }),

  renderer: async () => {
    const vite = await import('vite');
    await vite.build({ configFile: 'renderer/vite.config.ts', logLevel: 'warn', build: { emptyOutDir: true } });
    return glob('dist/renderer/**', { dot: true });
  },
};

async function buildParts(names: string[]): Promise<string[]> {
  const written: string[] = [];
  try {
    for (const [name, part] of Object.entries(PARTS)) if (names.includes(name)) written.push(...(await part()));
  } finally {
    // Even after a failure: dist/ is now a mixture, which no hash of the sources describes.
    await mkdir('dist', { recursive: true });
    await writeFile(BUILD_ID, randomUUID());
  }
  return written;
}

async function buildAll(ifStale: boolean): Promise<void> {
  const hash = sourceHash();
  if (ifStale && existsSync(BUILD_ID) && (await readFile(BUILD_ID, 'utf8')) === hash) return;

  // Not on standard output, where `npm pack` prints its result.
  console.error('Building Millrace…');
  const written = new Set(await buildParts(Object.keys(PARTS)));
  for (const file of await glob('dist/**', { dot: true, ignore: BUILD_ID })) if (!written.has(file)) await rm(file);
  await writeFile(BUILD_ID, hash);
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { 'if-stale': { type: 'boolean' } } });
const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name));
if (unknown !== undefined) {
  console.error(`There is no part "${unknown}". The parts are: ${Object.keys(PARTS).join(', ')}.`);
  process.exitCode = 2;
} else if (positionals.length > 0) {
  await buildParts(positionals);
} else {
  await buildAll(values['if-stale'] === true);
}
