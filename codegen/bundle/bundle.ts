// From generated TypeScript to a script that needs only Node.

import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { build, type Plugin } from 'esbuild';
import { z } from 'zod';
import { RUNTIME_MODULE } from '../emit/imports.ts';

/** The built runtime and its libraries call `require`, which an ES module lacks. */
const BANNER = `import { createRequire as __createRequire } from 'node:module';\nconst require = __createRequire(import.meta.url);`;

/** Native code cannot be bundled. Node's own SQLite is enough from version 22.16. */
const NATIVE_MODULES = { '@photostructure/sqlite': '^1.2.1' };

const INDEX = 'runtime/index.js';

export interface Bundle {
  readonly script: string;
  /** The packages that the script may load, with their versions. */
  readonly dependencies: Readonly<Record<string, string>>;
}

/** `runtimeFolder` holds the built runtime. Only the parts that the job uses go into the script. */
export async function bundleJob(code: string, runtimeFolder: string): Promise<Bundle> {
  const index = await readFile(path.join(runtimeFolder, INDEX), 'utf8');
  const { outputFiles } = await build({
    stdin: {
      contents: withDirectNamespaces(code, index),
      loader: 'ts',
      sourcefile: 'job.ts',
      resolveDir: runtimeFolder,
    },
    // Paths in the script's comments are relative to this, and so the same on every machine.
    absWorkingDir: runtimeFolder,
    tsconfigRaw: {},
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    charset: 'utf8',
    banner: { js: BANNER },
    write: false,
    logLevel: 'silent',
    plugins: [runtimePlugin(narrowed(index, code), runtimeFolder)],
  });
  const script = outputFiles.map(({ text }) => text).join('');
  return {
    script,
    dependencies: Object.fromEntries(Object.entries(NATIVE_MODULES).filter(([name]) => script.includes(name))),
  };
}

function runtimePlugin(entry: string, runtimeFolder: string): Plugin {
  const index = path.join(runtimeFolder, INDEX);
  return {
    name: 'runtime',
    setup(bundler) {
      bundler.onResolve({ filter: /^\.\.?\// }, ({ path: wanted, resolveDir }) => ({
        path: wanted === `./${RUNTIME_MODULE}.js` ? index : path.join(resolveDir, wanted),
        // No module of the runtime does anything just by being imported.
        sideEffects: false,
      }));
      bundler.onLoad({ filter: /[\\/]runtime[\\/]index\.js$/ }, () => ({ contents: entry }));
    },
  };
}

/**
 * esbuild makes an object of a namespace that comes through the runtime's entry, and keeps all its functions. Of one that is
 * imported directly, it keeps those that are called, and calls them by name.
 */
function withDirectNamespaces(code: string, index: string): string {
  const namespaces = index.matchAll(/^import \* as (\w+) from "(.*)";$/gm);
  const modules = new Map(
    Array.from(namespaces, ([, name, module = '']) => [name, `./${path.posix.join(INDEX, '..', module)}`]),
  );
  const statement = new RegExp(`^import \\{([^}]*)\\} from ('\\./${RUNTIME_MODULE}\\.js');`, 'm');
  return code.replace(statement, (_whole, list: string, runtime: string) => {
    const imports = list.split(',').map((specifier) => {
      const [name, local = name] = specifier.trim().split(' as ');
      const module = modules.get(name);
      return module ? `import * as ${local ?? ''} from '${module}';` : `import { ${specifier} } from ${runtime};`;
    });
    return imports.join('\n');
  });
}

/** The runtime's entry without the modules that the code never names. Reading them all would take most of the time. */
function narrowed(index: string, code: string): string {
  if (/^export \* from/.test(code)) return index;
  const words = new Set(code.match(/\w+/g));
  const imports = Array.from(index.matchAll(/^import (\* as \w+|\{[^}]*\}) from (".*");$/gm));
  return imports
    .filter(([, names = '']) => names.match(/\w+/g)?.some((name) => name !== 'as' && words.has(name)))
    .map(([, names = '', module = '']) => `export ${names} from ${module};`)
    .join('\n');
}

/** The files that generated TypeScript imports, by name: with them it type-checks, and runs as it is. */
export async function runtimeFiles(runtimeFolder: string): Promise<Record<string, string>> {
  const whole = await bundleJob(`export * from './${RUNTIME_MODULE}.js';`, runtimeFolder);
  const declarations = z
    .object({ text: z.string() })
    .parse(JSON.parse(await readFile(path.join(runtimeFolder, 'declarations.json'), 'utf8')));
  return {
    [`${RUNTIME_MODULE}.d.ts`]: `/// <reference lib="es2023" />\n${declarations.text}`,
    [`${RUNTIME_MODULE}.js`]: whole.script,
  };
}
