// The one encoding of keys, for sorting, merging, grouping, lookups and hashing. A key is a string of bytes, one a
// character. Keys compare with `<` as their rows sort, are `===` when their values are equal whatever the numeric type,
// and are never a prefix of each other, so more may follow one.

import type { SortKey } from '../../model/order.ts';
import { typeOf, type Column, type TypeKind, type Value } from '../../model/values/column.ts';
import * as exact from '../../model/values/exact.ts';
import { showValue } from '../../model/values/row-error.ts';
import { valuesTaker } from './row-shape.ts';

type Encode = (value: NonNullable<Value>) => string;

const NULL_FIRST = '\x00';
const PRESENT = '\x01';
const NULL_LAST = '\x02';

const scratch = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** The bits of a double, changed so that they sort as unsigned bytes. NaN comes last. */
function encodeDouble(value: number): string {
  if (Number.isNaN(value)) return '\xff'.repeat(8);
  scratch.setFloat64(0, value + 0);
  const sign = scratch.getInt32(0) >> 31;
  const high = scratch.getInt32(0) ^ (sign | 0x80000000);
  const low = scratch.getInt32(4) ^ sign;
  // prettier-ignore
  return String.fromCharCode(
    high >>> 24, (high >>> 16) & 255, (high >>> 8) & 255, high & 255,
    low >>> 24, (low >>> 16) & 255, (low >>> 8) & 255, low & 255,
  );
}

/** The nearest double, then whether the number is below, at or above it, then, only if not at it, every digit. */
function encodeNumber(value: NonNullable<Value>): string {
  const nearest = Number(value);
  const side = typeof value === 'string' ? Math.sign(exact.compare(value, exact.fromDouble(nearest))) : 0;
  const rough = encodeDouble(nearest) + String.fromCharCode(1 + side);
  if (side === 0) return rough;
  const [whole = '', fraction = ''] = String(value).replace('-', '').split('.');
  const digits = `${String.fromCharCode(whole.length >> 8, whole.length & 255)}${whole}${fraction}\x00`;
  return rough + (nearest < 0 ? inverted(digits) : digits);
}

/* eslint-disable no-control-regex -- these bytes end a key's part, so they are escaped inside it */
const NEEDS_WORK = /[^\x02-\x7f]/;
const ENDS_PART = /[\x00\x01]/g;
/* eslint-enable no-control-regex */

/** Text goes as UTF-8, whose bytes sort by code point. */
function encodeText(value: NonNullable<Value>): string {
  if (typeof value === 'string' && !NEEDS_WORK.test(value)) return `${value}\x00`;
  const bytes = Buffer.from(value instanceof Uint8Array ? value : Buffer.from(String(value))).toString('latin1');
  return `${bytes.replace(ENDS_PART, (byte) => (byte === '\x00' ? '\x01\x01' : '\x01\x02'))}\x00`;
}

function inverted(bytes: string): string {
  let result = '';
  for (let at = 0; at < bytes.length; at++) result += String.fromCharCode(255 - bytes.charCodeAt(at));
  return result;
}

export function valueEncoder(kind: TypeKind): Encode {
  return kind === 'int' || kind === 'decimal' || kind === 'double' ? encodeNumber : encodeText;
}

/** What Map and Set take as a key. Equal values give the same one. */
export type MapKey = Exclude<Value, Uint8Array>;

/** Some columns of a link, in an order. */
export interface Key<Row> {
  values(row: Row): Value[];
  encode(row: Row): string;
  /** As `encode` is for equality, but one column usually needs no encoding. */
  identify(values: readonly Value[]): MapKey;
  /** `city = "Bonn", zip = 53111` */
  describe(row: Row): string;
}

export function keyOf<Row>(columns: readonly Column[], keys: readonly (string | SortKey)[]): Key<Row> {
  const sortKeys = keys.map((key): SortKey => (typeof key === 'string' ? { column: key } : key));
  const keyColumns = sortKeys.flatMap((key) => columns.filter(({ name }) => name === key.column));
  const kinds = keyColumns.map((column) => typeOf(column).kind);
  const values = valuesTaker<Row>(keyColumns);
  const parts = sortKeys.map((key, at) => partEncoder(key, kinds[at] ?? 'string'));

  function encodeValues(all: readonly Value[]): string {
    let encoded = '';
    let at = 0;
    for (const part of parts) encoded += part(all[at++] ?? null);
    return encoded;
  }
  return {
    values,
    encode: (row) => encodeValues(values(row)),
    identify(all) {
      const [only = null] = all;
      return all.length !== 1 || only instanceof Uint8Array ? encodeValues(all) : only;
    },
    describe: (row) =>
      values(row)
        .map((value, at) => `${sortKeys[at]?.column ?? ''} = ${showKeyValue(value, kinds[at])}`)
        .join(', '),
  };
}

function partEncoder({ order, nulls }: SortKey, kind: TypeKind): (value: Value) => string {
  const encode = valueEncoder(kind);
  const absent = nulls === 'last' ? NULL_LAST : NULL_FIRST;
  if (order === 'desc') return (value) => (value === null ? absent : PRESENT + inverted(encode(value)));
  return (value) => (value === null ? absent : PRESENT + encode(value));
}

function showKeyValue(value: Value, kind: TypeKind | undefined): string {
  return kind === 'int' || kind === 'decimal' ? String(value) : showValue(value);
}
