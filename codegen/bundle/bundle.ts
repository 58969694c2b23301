// From generated TypeScript to a script that needs only Node.

import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { RUNTIME_MODULE } from '../emit/imports.ts';
import { bundleCode } from './bundler.ts';

/** Native code cannot be bundled. Node's own SQLite is enough from version 22.16. */
const NATIVE_MODULES = { '@photostructure/sqlite': '^1.2.1' };

const INDEX = 'runtime/index.js';
const INDEX_IMPORT = /^import (?:\* as (\w+)|\{([^}]*)\}) from "(.*)";$/gm;
const RUNTIME_IMPORT = new RegExp(`^import \\{([^}]*)\\} from '\\./${RUNTIME_MODULE}\\.js';`, 'm');

export interface Bundle {
  readonly script: string;
  /** The packages that the script may load, with their versions. */
  readonly dependencies: Readonly<Record<string, string>>;
}

/** `runtimeFolder` holds the built runtime. Only the parts that the job uses go into the script. */
export async function bundleJob(code: string, runtimeFolder: string): Promise<Bundle> {
  const index = await readFile(path.join(runtimeFolder, INDEX), 'utf8');
  const script = await bundleCode(withDirectImports(code, index), runtimeFolder);
  return {
    script,
    dependencies: Object.fromEntries(Object.entries(NATIVE_MODULES).filter(([name]) => script.includes(name))),
  };
}

/**
 * The code, importing each name from the module that has it. Through the runtime's entry esbuild would read every module, and
 * would keep all the functions of a namespace and not just those that are called.
 */
function withDirectImports(code: string, index: string): string {
  const importers = new Map<string, (local: string) => string>();
  for (const [, namespace, names = '', file = ''] of index.matchAll(INDEX_IMPORT)) {
    const from = `from './${path.posix.join(INDEX, '..', file)}';`;
    if (namespace) importers.set(namespace, (local) => `import * as ${local} ${from}`);
    for (const name of names.match(/\w+/g) ?? [])
      importers.set(name, (local) => `import { ${name} as ${local} } ${from}`);
  }
  return code.replace(RUNTIME_IMPORT, (_statement, list: string) => {
    const imports = list.split(',').map((specifier) => {
      const [name = '', local = name] = specifier.trim().split(' as ');
      return importers.get(name)?.(local) ?? `import { ${specifier} } from './${INDEX}';`;
    });
    return imports.join('\n');
  });
}

/** The files that generated TypeScript imports, by name: with them it type-checks, and runs as it is. */
export async function runtimeFiles(runtimeFolder: string): Promise<Record<string, string>> {
  const whole = await bundleJob(`export * from './${INDEX}';`, runtimeFolder);
  const declarations = z
    .object({ text: z.string() })
    .parse(JSON.parse(await readFile(path.join(runtimeFolder, 'declarations.json'), 'utf8')));
  return {
    [`${RUNTIME_MODULE}.d.ts`]: `/// <reference lib="es2023" />\n${declarations.text}`,
    [`${RUNTIME_MODULE}.js`]: whole.script,
  };
}
