import { DataError } from './data-error.ts';

/**
 * One row cannot be processed. The message gives the value and the cause; whoever catches it knows the node and the
 * column, and either rejects the row or fails the job.
 */
export class RowError extends DataError {}

const LONGEST_SHOWN = 80;

/** Shows a value in a message: on one line, and cut short when it is long. */
export function showValue(value: unknown): string {
  if (value instanceof Uint8Array) return `${value.length} bytes`;
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'an array' : 'an object';
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(shortened(value));
}

export function shortened(text: string): string {
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}
