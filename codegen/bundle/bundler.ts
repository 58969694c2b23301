// esbuild, which takes a third of the time for a job when it still has the runtime parsed from the last one.

import path from 'node:path';
import type { BuildContext, BuildOptions } from 'esbuild';
import { takingTurns } from '../../model/turns.ts';

/** The built runtime and its libraries call `require`, which an ES module lacks. */
export const REQUIRE_BANNER = `import { createRequire as __createRequire } from 'node:module';\nconst require = __createRequire(import.meta.url);`;

type Options = BuildOptions & { write: false };
type Bundler = BuildContext<Options>;

/** By the runtime's folder. Each holds the process open. */
const bundlers = new Map<string, Bundler>();
let keepers = 0;

/** A bundler builds one thing at a time: this code. */
let entry = '';
const inTurn = takingTurns();

/** One script of TypeScript code, and all that it imports by paths from `folder`. */
export function bundleCode(code: string, folder: string): Promise<string> {
  return inTurn(() => bundleNow(code, folder).finally(closeUnlessKept));
}

/** For a process that bundles many jobs. It cannot end until it has called the function that this gives. */
export function keepBundlerWarm(): () => Promise<void> {
  keepers++;
  return () => {
    keepers--;
    return inTurn(closeUnlessKept);
  };
}

async function bundleNow(code: string, folder: string): Promise<string> {
  const bundler = bundlers.get(folder) ?? (await openBundler(folder));
  bundlers.set(folder, bundler);
  entry = code;
  const { outputFiles } = await bundler.rebuild();
  return outputFiles.map(({ text }) => text).join('');
}

async function closeUnlessKept(): Promise<void> {
  if (keepers > 0) return;
  const open = [...bundlers.values()];
  bundlers.clear();
  for (const bundler of open) await bundler.dispose();
}

async function openBundler(folder: string): Promise<Bundler> {
  const { context } = await import('esbuild');
  return context<Options>({
    entryPoints: ['job.ts'],
    // Paths in the script's comments are relative to this, and so the same on every machine.
    absWorkingDir: folder,
    tsconfigRaw: {},
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    charset: 'utf8',
    banner: { js: REQUIRE_BANNER },
    write: false,
    logLevel: 'silent',
    plugins: [
      {
        name: 'job',
        // The filters are narrow, since every call from esbuild to here costs more than reading a file.
        setup(build) {
          build.onResolve({ filter: /^job\.ts$/ }, () => ({ path: path.join(folder, 'job.ts') }));
          build.onLoad({ filter: /[\\/]job\.ts$/ }, () => ({ contents: entry, loader: 'ts', resolveDir: folder }));
        },
      },
    ],
  });
}
