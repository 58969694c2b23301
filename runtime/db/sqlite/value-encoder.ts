// SQLite converts what it stores by the column's affinity, and says nothing when that loses digits.
// So each value is bound in a form that its column leaves alone, or is refused.

import type { ColumnType } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { formatValue } from '../../../model/values/text-form.ts';
import type { Cell } from '../driver.ts';
import type { ValueEncoder } from '../values/row-encoder.ts';

/** SQLite's INTEGER affinity stores as NUMERIC does. */
export type Affinity = 'text' | 'numeric' | 'real' | 'none';

const LOOKS_NUMERIC = /^\s*[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?\s*$/i;
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

/** SQLite's own rules, in its order. */
export function affinityOf(declared: string, isStrictTable: boolean): Affinity {
  if (/INT/i.test(declared)) return 'numeric';
  if (/CHAR|CLOB|TEXT/i.test(declared)) return 'text';
  if (/BLOB|^$/i.test(declared) || (isStrictTable && /^ANY$/i.test(declared))) return 'none';
  return /REAL|FLOA|DOUB/i.test(declared) ? 'real' : 'numeric';
}

export function valueEncoder(type: ColumnType, affinity: Affinity): ValueEncoder<Cell> {
  const isExact = type.kind === 'int' || type.kind === 'decimal';
  return (value) => {
    if (typeof value === 'object') return value;
    if (typeof value === 'boolean') return value ? 1n : 0n;
    if (affinity === 'text') return encodeText(formatValue(value, type));
    if (isExact) return encodeExact(value, affinity);
    // SQLite would turn NaN into null.
    if (typeof value === 'number') return Number.isNaN(value) ? 'NaN' : value;
    return affinity !== 'none' && LOOKS_NUMERIC.test(value) ? encodeNumericText(value, affinity) : encodeText(value);
  };
}

/** Text ends at a NUL character on its way in or out, and bytes do not. */
function encodeText(text: string): Cell {
  return text.includes('\0') ? new TextEncoder().encode(text) : text;
}

function encodeExact(value: exact.Exact, affinity: Affinity): Cell {
  if (typeof value === 'number') return Number.isInteger(value) ? BigInt(value) : value;
  const whole = value.includes('.') ? undefined : BigInt(value);
  if (whole !== undefined && BigInt.asIntN(64, whole) === whole && affinity !== 'real') return whole;
  if (affinity === 'none') return value;
  throw new RowError(`${value} would be rounded, as SQLite keeps about 15 digits in a column of this type`);
}

function encodeNumericText(text: string, affinity: Affinity): Cell {
  const value = PLAIN_NUMBER.test(text) ? exact.parse(text) : undefined;
  if (value === undefined) throw new RowError(`${showValue(text)} would be changed into a number by the column's type`);
  return encodeExact(value, affinity);
}
