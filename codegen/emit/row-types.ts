// Declares a type for the rows of each link, and a list of columns where the runtime needs one.

import { lines, literal, propertyKey } from '../../components-lib/code.ts';
import type { RowsCode } from '../../components-lib/emitter.ts';
import { lowerFirst, upperFirst } from '../../model/edits/names.ts';
import { isExact, typeOf, type Column } from '../../model/values/column.ts';
import { AUTHORING_TYPES } from '../check/expressions/authoring-types.ts';
import type { Imports } from './imports.ts';
import type { Names } from './names.ts';

export interface RowTypes {
  /** Rows that are like earlier ones get an alias of their type, and share its list. Those that add to them extend both. */
  declare(name: string, comment: string, columns: readonly Column[]): RowsCode;
  declarations(): string;
}

interface Shape {
  readonly type: string;
  /** One text for each column, by which shapes are compared. */
  readonly keys: readonly string[];
  /** An earlier shape that has its first columns. */
  readonly base?: Shape;
  /** Those that follow the base's. */
  readonly columns: readonly Column[];
  list?: string;
}

/** Fewer are quicker to read again than to look up. */
const LEAST_INHERITED = 3;

export function createRowTypes(names: Names, imports: Imports): RowTypes {
  const shapes: Shape[] = [];
  const declared: (() => string)[] = [];

  function shapeOf(type: string, columns: readonly Column[]): Shape {
    const keys = columns.map((column) => JSON.stringify(column));
    const [longest] = shapes
      .filter((shape) => shape.keys.every((key, at) => key === keys[at]))
      .sort((a, b) => b.keys.length - a.keys.length);
    if (longest?.keys.length === keys.length) return longest;
    const base = longest && longest.keys.length >= LEAST_INHERITED ? longest : undefined;
    const shape = { type, keys, base, columns: columns.slice(base?.keys.length) };
    shapes.push(shape);
    return shape;
  }

  function listOf(shape: Shape): string {
    if (shape.base) listOf(shape.base);
    return (shape.list ??= names.claim(`${lowerFirst(shape.type)}Columns`));
  }

  return {
    declare(name, comment, columns) {
      const type = names.claim(upperFirst(name));
      const shape = shapeOf(type, columns);
      const declaration = () => (shape.type === type ? declareShape(shape, imports) : `type ${type} = ${shape.type};`);
      declared.push(() => lines(`/** ${comment} */`, declaration()));
      return { type, columns: () => listOf(shape) };
    },
    declarations: () => declared.map((write) => write()).join('\n\n'),
  };
}

function declareShape({ type, base, columns, list }: Shape, imports: Imports): string {
  const items = [...(base?.list ? [`...${base.list}`] : []), ...columns.map(literal)];
  return lines(
    declareInterface(base ? `${type} extends ${base.type}` : type, columns, imports),
    list && `const ${list}: ${imports.useType('Columns')}<${type}> = [${items.join(', ')}];`,
  );
}

export function declareInterface(head: string, columns: readonly Column[], imports: Imports): string {
  const properties = columns.map((column) => {
    const type = typeOf(column);
    const held = isExact(type) ? imports.useType('Exact') : AUTHORING_TYPES[type.kind];
    return `${propertyKey(column.name)}: ${held}${column.nullable ? ' | null' : ''};`;
  });
  return lines(`interface ${head} {`, ...properties, '}');
}
