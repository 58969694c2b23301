// The library as expressions see it: globals, in which an exact number is a `number`.

import { nullableParameters, type LibraryFunction } from './library-function.ts';
import { LIBRARY_FUNCTIONS, LIBRARY_NAMESPACES, LIBRARY_TYPES } from './table.ts';

export const LIBRARY_FILE = '/library.d.ts';

export function libraryDeclarations(): string {
  const namespaces = LIBRARY_NAMESPACES.map((namespace) => {
    const own = LIBRARY_FUNCTIONS.filter(({ name }) => name.startsWith(`${namespace}.`));
    return `namespace ${namespace} {\n${own.map(declareFunction).join('\n')}\n}`;
  });
  return ['export {};', 'type Exact = number;', ...LIBRARY_TYPES, 'declare global {', ...namespaces, '}'].join('\n');
}

function declareFunction(declared: LibraryFunction): string {
  const { name, parameters, result, description, example } = declared;
  const head = `function ${name.slice(name.indexOf('.') + 1)}`;
  const nullable = nullableParameters(declared);
  return [
    `/** ${description.replace(/\[(.*?)\]\(.*?\)/g, '$1')}\n\n\`${example}\` */`,
    `${head}(${parameters.join(', ')}): ${result};`,
    nullable ? `${head}(${nullable.join(', ')}): ${result} | null;` : '',
  ].join('\n');
}
