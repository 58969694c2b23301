// Rows of one link all have one shape, which keeps property access fast. Only an object literal guarantees that, so
// these functions are compiled per schema. Names reach the compiled text only as JSON literals.

import type { Column, Columns, Value } from '../../model/values/column.ts';

type Compiled<Given, Result> = (given: Given) => Result;

function compile<Given, Result>(parameter: string, result: string): Compiled<Given, Result> {
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- the one place that compiles code at run time
  return new Function(parameter, `return ${result};`) as Compiled<Given, Result>;
}

/** Makes a row from its values, in column order. The array may be reused. */
export function rowMaker<Row>(columns: Columns<Row>): (values: readonly Value[]) => Row {
  // A plain `__proto__` key would set the prototype; a computed one makes a property.
  const key = (name: string) => (name === '__proto__' ? '["__proto__"]' : JSON.stringify(name));
  return compile('values', `{ ${columns.map(({ name }, at) => `${key(name)}: values[${at}]`).join(', ')} }`);
}

/** Takes a row's values, in column order, as a new array. */
export function valuesTaker<Row>(columns: readonly Column[]): Compiled<Row, Value[]> {
  return compile('row', `[${columns.map(({ name }) => `row[${JSON.stringify(name)}]`).join(', ')}]`);
}
