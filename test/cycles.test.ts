// No file may import itself through others. Imports of types only do not count, and dynamic imports do.

import path from 'node:path';
import { build } from 'esbuild';
import { glob } from 'tinyglobby';
import { expect, it } from 'vitest';
import { appRoot } from '../main/app-paths.ts';
import { writeFiles } from './support/run-job.ts';
import { scratchFolder } from './support/scratch-folder.ts';

type Imports = ReadonlyMap<string, readonly string[]>;

const NOT_OURS = ['**/node_modules/**', 'dist/**', 'release/**', 'test/**/snapshots/**'];

async function importsIn(folder: string): Promise<Imports> {
  const { metafile } = await build({
    entryPoints: await glob('**/*.{ts,tsx,js}', { cwd: folder, ignore: NOT_OURS }),
    absWorkingDir: folder,
    tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
    // Each file is read once, and alone.
    bundle: true,
    external: ['*'],
    format: 'esm',
    outdir: 'unwritten',
    write: false,
    metafile: true,
    logLevel: 'silent',
  });
  return new Map(
    Object.entries(metafile.inputs).map(([file, { imports }]) => [
      file,
      imports.filter((one) => one.path.startsWith('.')).map((one) => path.posix.join(file, '..', one.path)),
    ]),
  );
}

function cyclesOf(imports: Imports): string[] {
  const seen = new Set<string>();
  function from(file: string, trail: readonly string[]): string[] {
    if (trail.includes(file)) return [[...trail.slice(trail.indexOf(file)), file].join(' > ')];
    if (seen.has(file)) return [];
    seen.add(file);
    return (imports.get(file) ?? []).flatMap((next) => from(next, [...trail, file]));
  }
  return [...imports.keys()].sort().flatMap((file) => from(file, []));
}

const scratch = scratchFolder();

it('the project has no cycle of imports', async () => {
  const imports = await importsIn(appRoot);
  expect(imports.get('test/cycles.test.ts')).toContain('main/app-paths.ts');
  expect(imports.get('renderer/main.tsx')?.length).toBeGreaterThan(0);
  expect(cyclesOf(imports)).toEqual([]);
});

it.each([
  ['an import', "import { a } from '../a.ts'; export const c = () => a;", true],
  ['an export', "export { a as c } from '../a.ts';", true],
  ['a dynamic import', "export const c = () => import('../a.ts');", true],
  ['an import of types', "import type { a } from '../a.ts'; export let c: typeof a;", false],
])('three files that are closed into a ring by %s', async (name, last, isCycle) => {
  const folder = path.join(scratch, name);
  await writeFiles(folder, {
    'a.ts': "import { b } from './b.tsx'; export const a = () => b;",
    'b.tsx': "import { c } from './deep/c.ts'; export const b = () => <p>{c}</p>;",
    'deep/c.ts': last,
  });
  expect(cyclesOf(await importsIn(folder))).toEqual(isCycle ? ['a.ts > b.tsx > deep/c.ts > a.ts'] : []);
});
