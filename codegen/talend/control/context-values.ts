// Reads the value of a context variable as Talend does.

import { typeOf } from '../../../model/values/column.ts';
import { patternFault, patternParser } from '../../../model/values/date-pattern.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { parseValue } from '../../../model/values/text-form.ts';
import type { JavaType } from '../schema.ts';

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', b: '\b', f: '\f', r: '\r', t: '\t', '"': '"', '\\': '\\' };

/** Talend takes the quotes off, and only within them reads escapes, one kind after another. */
export function unquoted(value: string): string {
  if (value.length < 2) return value;
  if (!/^(["']).*\1$/s.test(value)) return value.replace(/^"|"$/g, '');
  return Object.entries(ESCAPES)
    .reduce((text, [letter, meaning]) => text.replaceAll(`\\${letter}`, meaning), value.slice(1, -1))
    .replace(/\\u([\da-f]{4})/gi, (_escape, digits: string) => String.fromCharCode(parseInt(digits, 16)));
}

/** In the form of a job file. Null where Talend has null, and undefined for what cannot be read. */
export function contextValue(text: string, type: JavaType): string | number | boolean | null | undefined {
  if (type === 'String') return text;
  if (/^(.*;)?\s*(null)?$/.test(text) && type !== 'Character') return null;
  try {
    return typedValue(text, type);
  } catch (error) {
    if (error instanceof RowError) return undefined;
    throw error;
  }
}

function typedValue(text: string, type: JavaType): string | number | boolean | null | undefined {
  switch (type) {
    case 'Character':
      return text === '' ? null : text.charAt(0);
    case 'Boolean':
      return /^(true|1)$/i.test(text);
    case 'Byte':
    case 'Short':
    case 'Integer':
    case 'Long':
      return /^[+-]?\d+$/.test(text) ? numberOf(text, 'int') : undefined;
    case 'Float':
    case 'Double':
      return numberOf(text.trim().replace(/(?<=\d)[fd]$/i, ''), 'double');
    case 'DecimalText':
      return /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text) ? text : undefined;
    case 'Date':
      return timestampOf(text);
    default:
      return undefined;
  }
}

function numberOf(text: string, type: string): string | number {
  const value = parseValue(text, typeOf({ type }));
  return typeof value === 'number' && Number.isFinite(value) ? value : String(value);
}

/** A date may bring its own pattern: `dd/MM/yyyy;31/01/2024`. */
function timestampOf(text: string): string | undefined {
  const at = text.indexOf(';');
  const pattern = at < 0 ? 'yyyy-MM-dd HH:mm:ss' : text.slice(0, at);
  // Java has other rules for a year of two digits, and for a fraction of fewer than three.
  if (/(?<!y)yy(?!y)|(?<!S)S{1,2}(?!S)/.test(pattern) || patternFault(pattern, 'timestamp')) return undefined;
  return patternParser(pattern, 'timestamp')(text.slice(at + 1));
}
