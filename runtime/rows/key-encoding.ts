// The keys of rows. `key-bytes.ts` has their encoding.

import type { SortKey } from '../../model/order.ts';
import { typeOf, type Column, type TypeKind, type Value } from '../../model/values/column.ts';
import { showValue } from '../../model/values/row-error.ts';
import { partWriter } from './key-bytes.ts';
import { cellSource, compile, numbered, valuesTaker } from './row-shape.ts';
import { ValueWriter } from './value-bytes.ts';
import { valueOrder } from './value-order.ts';

/** What Map and Set take as a key. Equal values give the same one. */
export type MapKey = Exclude<Value, Uint8Array>;

export type KeyList = readonly (string | SortKey)[];

/** Some columns of a link, in an order. */
export interface Key<Row> {
  values(row: Row): Value[];
  readonly write: (writer: ValueWriter, row: Row) => void;
  /** As `write`, for the values themselves. */
  readonly writeValues: (writer: ValueWriter, values: readonly Value[]) => void;
  readonly hasNull: (row: Row) => boolean;
  /** The key's bytes as a string, one a character. */
  encode(row: Row): string;
  /** As `encode` is for equality, but one column usually needs no encoding. */
  identify(values: readonly Value[]): MapKey;
  /** `city = "Bonn", zip = 53111` */
  describe(row: Row): string;
}

interface Part extends SortKey {
  readonly name: string;
  readonly type: string;
  readonly kind: TypeKind;
}

function partsOf(columns: readonly Column[], keys: KeyList): Part[] {
  return keys
    .map((key): SortKey => (typeof key === 'string' ? { column: key } : key))
    .flatMap((key) =>
      columns
        .filter(({ name }) => name === key.column)
        .map(({ name, type }) => ({ ...key, name, type, kind: typeOf({ type }).kind })),
    );
}

export function keyOf<Row>(columns: readonly Column[], keys: KeyList): Key<Row> {
  const parts = partsOf(columns, keys);
  const values = valuesTaker<Row>(parts);
  const writers = numbered(
    'write',
    parts.map((part) => partWriter(part.kind, part)),
  );
  const writing = (cell: (part: Part, at: number) => string) =>
    `(writer, given) => { ${parts.map((part, at) => `write${at}(writer, ${cell(part, at)});`).join(' ')} }`;
  const write = compile<Key<Row>['write']>(
    writing((part) => cellSource('given', part)),
    writers,
  );
  const writeValues = compile<Key<Row>['writeValues']>(
    writing((_part, at) => `given[${at}] ?? null`),
    writers,
  );
  const scratch = new ValueWriter();

  function encoded<Given>(put: (writer: ValueWriter, given: Given) => void, given: Given): string {
    scratch.at = 0;
    put(scratch, given);
    return scratch.bytes.toString('latin1', 0, scratch.at);
  }
  return {
    values,
    write,
    writeValues,
    hasNull: compile(`(row) => ${parts.map((part) => `${cellSource('row', part)} === null || `).join('')}false`),
    encode: (row) => encoded(write, row),
    identify(all) {
      const [only = null] = all;
      return all.length !== 1 || only instanceof Uint8Array ? encoded(writeValues, all) : only;
    },
    describe: (row) =>
      values(row)
        .map((value, at) => `${parts[at]?.name ?? ''} = ${showKeyValue(value, parts[at]?.kind)}`)
        .join(', '),
  };
}

/** Negative, zero or positive, as the key of `a` goes before, with or after that of `b`. */
export type RowOrder<A, B = A> = (a: A, b: B) => number;

/** `partners` are the key's columns in `b`, where that is a row of another link. */
export function rowOrder<A, B = A>(
  columns: readonly Column[],
  keys: KeyList,
  partners: readonly string[] = [],
): RowOrder<A, B> {
  const parts = partsOf(columns, keys);
  const steps = parts.map(
    (part, at) => `order${at}(${cellSource('a', part)}, ${cellSource('b', { name: partners[at] ?? part.name })}) || `,
  );
  const orders = parts.map((part) => valueOrder(part.kind, part));
  return compile(`(a, b) => ${steps.join('')}0`, numbered('order', orders));
}

function showKeyValue(value: Value, kind: TypeKind | undefined): string {
  return kind === 'int' || kind === 'decimal' ? String(value) : showValue(value);
}
