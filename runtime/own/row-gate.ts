// Holds the rows that a project's own component gives to the columns that it has declared.

import { typeOf, type AnyRow, type Column, type ColumnType, type Value } from '../../model/values/column.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { fromDouble, parse, type Exact } from '../../model/values/exact.ts';
import { RowError, showValue } from '../../model/values/row-error.ts';
import * as store from '../../model/values/store.ts';
import { sameValue } from '../rows/expression-support.ts';
import { rowMaker } from '../rows/row-shape.ts';

export interface OwnOutput {
  readonly columns: readonly Column[];
  /** Those that have the input's value. Partitioning relies on that, so the component cannot change them. */
  readonly copied?: readonly string[];
  onRow?(row: object): void;
}

type Given = Readonly<Record<string, unknown>>;

/** `from` has the values of the copied columns. It throws a RowError for a row that does not fit. */
export type RowGate = (given: unknown, from: AnyRow) => AnyRow;

/** The `input`'s columns may be in a row even where the output drops them, so that `{ ...row }` is always right. */
export function rowGate({ columns, copied = [] }: OwnOutput, input: readonly Column[] = []): RowGate {
  const known = new Set([...columns, ...input].map(({ name }) => name));
  const cells = columns.map((column) => (copied.includes(column.name) ? copiedCell(column) : givenCell(column)));
  const makeRow = rowMaker<AnyRow>(columns);
  return (given, from) => {
    if (!isRow(given)) throw new RowError(`${showValue(given)} is not a row, which is an object`);
    for (const name in given) if (!known.has(name)) throw new RowError(`there is no column \`${name}\``);
    return makeRow(cells.map((cell) => cell(given, from)));
  };
}

function isRow(value: unknown): value is Given {
  if (typeof value !== 'object' || value === null) return false;
  return !(Array.isArray(value) || value instanceof Promise || value instanceof Map);
}

type Cell = (given: Given, from: AnyRow) => Value;

function copiedCell({ name }: Column): Cell {
  return (given, from) => {
    const value = from[name] ?? null;
    const now = Object.hasOwn(given, name) ? given[name] : value;
    if (now === value || Object.is(now, value) || (now instanceof Uint8Array && sameValue(now, value))) return value;
    throw new RowError(`\`${name}\` was changed to ${showValue(now)}, but is not among the output's \`changes\``);
  };
}

function givenCell(column: Column): Cell {
  const { name, nullable } = column;
  const stored = gateOf(typeOf(column));
  return (given) => {
    if (!Object.hasOwn(given, name)) throw new RowError(`\`${name}\` is missing`);
    const value = given[name] ?? null;
    if (value === null && nullable) return null;
    if (value === null) throw new RowError(`\`${name}\` is ${String(given[name])}, but is not nullable`);
    try {
      return stored(value);
    } catch (error) {
      throw new RowError(`\`${name}\`: ${messageOf(error)}`);
    }
  };
}

function gateOf(type: ColumnType): (value: unknown) => Value {
  switch (type.kind) {
    case 'int':
      return (value) => store.int(toExact(value));
    case 'decimal':
      return (value) => store.decimal(toExact(value), type.precision, type.scale);
    case 'string':
      return (value) => store.string(value, type.length);
    case 'bytes':
      // The component may fill the same buffer again.
      return (value) => new Uint8Array(store.bytes(value));
    default:
      return store[type.kind];
  }
}

function toExact(value: unknown): Exact {
  if (typeof value === 'number') return fromDouble(value);
  const parsed = typeof value === 'string' || typeof value === 'bigint' ? parse(String(value)) : undefined;
  if (parsed === undefined) throw new RowError(`${showValue(value)} is not a number`);
  return parsed;
}
