import type { RuntimeName } from '../../components-lib/emitter.ts';
import type { Names } from './names.ts';

/** Generated code imports the runtime from this file, which `build` writes beside it. */
export const RUNTIME_MODULE = 'millrace-runtime';

type RuntimeType = 'Columns' | 'Exact' | 'Subjob';

export interface Imports {
  use(name: RuntimeName): string;
  useType(name: RuntimeType): string;
  statement(): string;
}

export function createImports(names: Names): Imports {
  const [values, types] = [new Map<string, string>(), new Map<string, string>()];
  function add(imported: Map<string, string>, name: string): string {
    const local = imported.get(name) ?? names.claim(name);
    imported.set(name, local);
    return local;
  }
  const specifiers = (imported: Map<string, string>) =>
    Array.from(imported, ([name, local]) => (name === local ? name : `${name} as ${local}`)).sort();

  return {
    use: (name) => add(values, name),
    useType: (name) => add(types, name),
    statement() {
      const all = [...specifiers(values), ...specifiers(types).map((specifier) => `type ${specifier}`)];
      return `import { ${all.join(', ')} } from './${RUNTIME_MODULE}.js';`;
    },
  };
}
