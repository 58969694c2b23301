import type { Cell, TracedRow } from '../../../model/trace.ts';
import { toBase64 } from '../../../model/values/text-form.ts';
import type { Variables } from '../variables.ts';

/** A row as JSON can carry it, with secrets masked. */
export function tracedRow(row: object, variables: Variables): TracedRow {
  return Object.fromEntries(Object.entries(row).map(([name, value]) => [name, toCell(value, variables)]));
}

function toCell(value: unknown, variables: Variables): Cell {
  if (value instanceof Uint8Array) return variables.redact(toBase64(value));
  if (typeof value === 'number') return Number.isFinite(value) ? variables.redactNumber(value) : String(value);
  if (typeof value === 'string') return variables.redact(value);
  return typeof value === 'boolean' ? value : null;
}
