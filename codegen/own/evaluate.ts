// Runs a component's file, and later the functions with which it describes its nodes.

import { createRequire, SourceMap, type SourceMapPayload } from 'node:module';
import { compileFunction, createContext, Script } from 'node:vm';
import { transformSync } from 'esbuild';
import { z } from 'zod';
import { MILLRACE, MILLRACE_VALUES } from './millrace-module.ts';
import { ComponentFault } from './component-fault.ts';

/** The studio's server waits meanwhile, so a loop that never ends must not be left to run. */
const PATIENCE_MS = 5000;

export interface EvaluatedFile {
  readonly exported: unknown;
  /** Calls the file's code. Whatever goes wrong in it becomes a ComponentFault. */
  guarded<Result>(step: () => Result): Result;
}

export interface Transpiled {
  readonly code: string;
  readonly map: string;
}

const syntaxFailure = z.object({
  errors: z.tuple([z.object({ text: z.string(), location: z.object({ line: z.int() }).nullable() })], z.unknown()),
});

/** It uses the bundler's own parser, so what passes here cannot fail a job's bundle. */
export function transpile(text: string): Transpiled {
  try {
    return transformSync(text, {
      loader: 'ts',
      format: 'cjs',
      target: 'node20',
      tsconfigRaw: { compilerOptions: { alwaysStrict: true } },
      sourcemap: 'external',
      logLevel: 'silent',
      logOverride: { 'assign-to-constant': 'error', 'assign-to-import': 'error', 'empty-import-meta': 'error' },
    });
  } catch (error) {
    const [first] = syntaxFailure.safeParse(error).data?.errors ?? [];
    if (first === undefined) throw error;
    throw new ComponentFault(
      first.text.replace(/ with the "cjs" output format.*/, ' in a component'),
      first.location?.line,
    );
  }
}

export function evaluate(file: string, { code, map }: Transpiled): EvaluatedFile {
  const filename = `millrace-project/${file}`;
  function guarded<Result>(step: () => Result): Result {
    try {
      return withPatience(step);
    } catch (error) {
      const { message = String(error), stack = '', code: cause } = thrown.safeParse(error).data ?? {};
      if (cause === 'ERR_SCRIPT_EXECUTION_TIMEOUT')
        throw new ComponentFault(`It was stopped after ${PATIENCE_MS / 1000} s. Does a loop never end?`);
      throw new ComponentFault(message, lineIn(stack, filename, map));
    }
  }
  const module: { exports: { default?: unknown } } = { exports: {} };
  guarded((): unknown => compileFunction(code, ['module', 'require'], { filename }).call(undefined, module, imported));
  return { exported: module.exports.default, guarded };
}

const thrown = z.object({ message: z.string(), stack: z.string().optional(), code: z.unknown().optional() });

/** The file's imports have been checked. */
function imported(name: string): unknown {
  return name === MILLRACE ? MILLRACE_VALUES : createRequire(import.meta.url)(name);
}

let watch: { readonly script: Script; readonly context: { step?: () => void } } | undefined;

function withPatience<Result>(step: () => Result): Result {
  const { script, context } = (watch ??= { script: new Script('step()'), context: createContext() });
  const results: Result[] = [];
  context.step = () => void results.push(step());
  script.runInContext(context, { timeout: PATIENCE_MS, displayErrors: false });
  return results.reduce((only) => only);
}

/** The innermost line of the file in a stack. */
function lineIn(stack: string, filename: string, map: string): number | undefined {
  const [, line, column] = stack.split(`${filename}:`).flatMap((rest) => /^(\d+):(\d+)/.exec(rest) ?? []);
  if (line === undefined) return undefined;
  // eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- esbuild has just written it
  const payload: SourceMapPayload = JSON.parse(map);
  const entry = new SourceMap(payload).findEntry(Number(line) - 1, Number(column) - 1);
  return 'originalLine' in entry ? entry.originalLine + 1 : undefined;
}
