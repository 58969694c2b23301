// Rows of one link all have one shape, which keeps property access fast. Only an object literal guarantees that, and
// only a call that always has one target is inlined. So the functions that go over a row's columns are compiled per
// schema. Names reach their text only as JSON literals.

import type { Column, Columns, Value } from '../../model/values/column.ts';

/** Evaluates the source of a function, in which the keys of `scope` name its values. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- only the caller knows what it wrote
export function compile<Compiled>(source: string, scope: Readonly<Record<string, unknown>> = {}): Compiled {
  // V8 folds constants into the function, which it would not do with parameters.
  const body = `const { ${Object.keys(scope).join(', ')} } = scope; return ${source};`;
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- the one place that compiles code at run time
  const make = new Function('scope', body) as (given: typeof scope) => Compiled;
  return make(scope);
}

/** A scope in which the items are `name0`, `name1` and so on. */
export function numbered(name: string, items: readonly unknown[]): Record<string, unknown> {
  return Object.fromEntries(items.map((item, at) => [`${name}${at}`, item]));
}

/** The source of a row's value. */
export function cellSource(row: string, { name }: Pick<Column, 'name'>): string {
  return `${row}[${JSON.stringify(name)}]`;
}

/** The source of a new row. */
export function rowSource(columns: readonly Column[], valueSource: (at: number) => string): string {
  // A plain `__proto__` key would set the prototype; a computed one makes a property.
  const key = (name: string) => (name === '__proto__' ? '["__proto__"]' : JSON.stringify(name));
  return `({ ${columns.map(({ name }, at) => `${key(name)}: ${valueSource(at)}`).join(', ')} })`;
}

/** Makes a row from its values, in column order. The array may be reused. */
export function rowMaker<Row>(columns: Columns<Row>): (values: readonly Value[]) => Row {
  return compile(`(values) => ${rowSource(columns, (at) => `values[${at}]`)}`);
}

/** Takes a row's values, in column order, as a new array. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller knows its rows
export function valuesTaker<Row>(columns: readonly Column[]): (row: Row) => Value[] {
  return compile(`(row) => [${columns.map((column) => cellSource('row', column)).join(', ')}]`);
}

/** Takes one of a row's values. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller knows its rows
export function valueTaker<Row>(name: string): (row: Row) => Value {
  return compile(`(row) => ${cellSource('row', { name })}`);
}

/** Makes an output row. The columns named in `made` take the values, in that order, and the others are copied. */
export function rowReshaper<In, Out>(
  { output }: { readonly input: Columns<In>; readonly output: Columns<Out> },
  made: readonly string[],
): (row: In, values: readonly Value[]) => Out {
  const sources = output.map((column) =>
    made.includes(column.name) ? `values[${made.indexOf(column.name)}]` : cellSource('row', column),
  );
  return compile(`(row, values) => ${rowSource(output, (at) => sources[at] ?? 'null')}`);
}
