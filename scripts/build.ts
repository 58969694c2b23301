// Builds dist/. With names of parts as arguments, it builds only those.

import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { generateDtsBundle } from 'dts-bundle-generator';
import { build } from 'esbuild';

const forNode = { bundle: true, platform: 'node', format: 'esm', target: 'node20' } as const;

const PARTS: Record<string, () => Promise<unknown>> = {
  /** What jobs are bundled with: one module that holds its drivers. */
  runtime: () =>
    build({
      ...forNode,
      entryPoints: ['runtime/index.ts'],
      outfile: 'dist/runtime/runtime.js',
      external: ['@photostructure/sqlite', 'node:sqlite'],
    }),

  /** As JSON, because electron-builder strips `.d.ts` files. */
  declarations: async () => {
    const entry = { filePath: 'runtime/index.ts', output: { noBanner: true, exportReferencedTypes: false } };
    const [text] = generateDtsBundle([entry], { preferredConfigPath: 'tsconfig.json' });
    await writeFile('dist/runtime/declarations.json', JSON.stringify({ text }));
  },

  cli: () =>
    build({
      ...forNode,
      entryPoints: ['main/cli/millrace.ts'],
      outdir: 'dist/cli',
      splitting: true,
      packages: 'external',
    }),
};

const asked = process.argv.slice(2);
for (const [name, part] of Object.entries(PARTS)) if (asked.length === 0 || asked.includes(name)) await part();

// Cached jobs are keyed by this, so that none outlives the compiler and runtime that made it.
await writeFile('dist/build-id', randomUUID());
