// Importing one of Node's modules reads every export that it has, and so loads all that Node would load only on demand:
// `node:fs` brings in streams, and `node:crypto` all of Web Crypto. Importing a CommonJS package first scans its text for
// exports, which for the TypeScript compiler takes as long as loading it. `require` does neither.

import { mkdir, writeFile } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { build, type BuildOptions } from 'esbuild';

/** As esbuild prints them. */
const IMPORT = /^import (?:\{([^}]*)\}|(?:\* as )?(\w+)) from "([^"]+)";$/gm;

export const FOR_NODE = { bundle: true, platform: 'node', target: 'node20', metafile: true, charset: 'utf8' } as const;

/** Builds, with `require` for the imports of some modules, and gives the files written. They must be given a `require`. */
export async function buildRequiring(options: BuildOptions, isRequired = isBuiltin): Promise<string[]> {
  const { outputFiles, metafile } = await build({ ...FOR_NODE, ...options, metafile: true, write: false });
  for (const file of outputFiles) {
    await mkdir(path.dirname(file.path), { recursive: true });
    await writeFile(file.path, withRequires(file.text, isRequired));
  }
  return Object.keys(metafile.outputs);
}

function withRequires(code: string, isRequired: (module: string) => boolean): string {
  return code.replace(IMPORT, (statement, names: string | undefined, whole: string, module: string) => {
    if (!isRequired(module)) return statement;
    return `const ${names === undefined ? whole : `{${names.replaceAll(' as ', ': ')}}`} = require("${module}");`;
  });
}
