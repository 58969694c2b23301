// Importing one of Node's modules reads every export that it has, and so loads all that Node would load only on demand:
// `node:fs` brings in streams, and `node:crypto` all of Web Crypto. `require` does not.

import { isBuiltin } from 'node:module';

/** As esbuild prints them. */
const IMPORT = /^import (?:\{([^}]*)\}|(?:\* as )?(\w+)) from "([^"]+)";$/gm;

/** Rewrites a built module's imports of Node's own modules. Whatever runs the result must have a `require`. */
export function requireBuiltins(code: string): string {
  return code.replace(IMPORT, (statement, names: string | undefined, whole: string, module: string) => {
    if (!isBuiltin(module)) return statement;
    return `const ${names === undefined ? whole : `{${names.replaceAll(' as ', ': ')}}`} = require("${module}");`;
  });
}
