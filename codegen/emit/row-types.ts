// Declares a type for the rows of each link, and a list of columns where the runtime needs one.

import { lines, literal, propertyKey } from '../../components-lib/code.ts';
import type { RowsCode } from '../../components-lib/emitter.ts';
import { isExact, typeOf, type Column } from '../../model/values/column.ts';
import { AUTHORING_TYPES } from '../check/expressions/authoring-types.ts';
import type { Imports } from './imports.ts';
import { capitalised, type Names } from './names.ts';

export interface RowTypes {
  /** Rows that a node passes on as they are get an alias of their earlier type, and share its list. */
  declare(name: string, comment: string, columns: readonly Column[]): RowsCode;
  declarations(): string;
}

interface Shape {
  readonly type: string;
  readonly columns: readonly Column[];
  list?: string;
}

export function createRowTypes(names: Names, imports: Imports): RowTypes {
  const shapes = new Map<readonly Column[], Shape>();
  const declared: (() => string)[] = [];

  return {
    declare(name, comment, columns) {
      const type = names.claim(capitalised(name));
      const shape = shapes.get(columns) ?? { type, columns };
      shapes.set(columns, shape);
      const stem = shape.type.charAt(0).toLowerCase() + shape.type.slice(1);
      declared.push(() =>
        lines(
          `/** ${comment} */`,
          shape.type === type ? declareShape(shape, imports) : `type ${type} = ${shape.type};`,
        ),
      );
      return { type, columns: () => (shape.list ??= names.claim(`${stem}Columns`)) };
    },
    declarations: () => declared.map((write) => write()).join('\n\n'),
  };
}

function declareShape({ type, columns, list }: Shape, imports: Imports): string {
  return lines(
    declareInterface(type, columns, imports),
    list && `const ${list}: ${imports.useType('Columns')}<${type}> = ${literal(columns)};`,
  );
}

export function declareInterface(name: string, columns: readonly Column[], imports: Imports): string {
  const properties = columns.map((column) => {
    const type = typeOf(column);
    const held = isExact(type) ? imports.useType('Exact') : AUTHORING_TYPES[type.kind];
    return `${propertyKey(column.name)}: ${held}${column.nullable ? ' | null' : ''};`;
  });
  return lines(`interface ${name} {`, ...properties, '}');
}
