import { parseType } from '../../model/values/column.ts';
import * as exact from '../../model/values/exact.ts';
import { showValue } from '../../model/values/row-error.ts';
import type { Variables } from '../run/variables.ts';

const LONGEST = 200;

/** Text is quoted, so that it is never taken for a number or for null. A decimal is padded, but never rounded. */
export function shownValue(value: unknown, type: string | undefined, variables: Variables): string {
  const cut = (text: string) => (text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text);
  const known = parseType(type ?? '');
  if (known?.kind === 'decimal' && (typeof value === 'string' || Number.isFinite(value))) {
    const [whole = '', fraction = ''] = exact.toText(exact.parse(String(value)) ?? 0).split('.');
    const decimals = fraction.padEnd(known.scale, '0');
    return cut(variables.redact(decimals === '' ? whole : `${whole}.${decimals}`));
  }
  if (typeof value === 'string') {
    const text = cut(variables.redact(value));
    return known === undefined || known.kind === 'string' ? JSON.stringify(text) : text;
  }
  const isData = typeof value === 'object' && value !== null && !(value instanceof Uint8Array);
  return cut(variables.redact(isData ? jsonOf(value) : showValue(value ?? null)));
}

function jsonOf(value: object): string {
  try {
    return JSON.stringify(value);
  } catch {
    return showValue(value);
  }
}
