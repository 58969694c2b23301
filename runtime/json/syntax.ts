// The bytes and the limits of JSON text.

import { DataError } from '../../model/values/data-error.ts';

export const END = -1;
export const LF = 0x0a;
export const CR = 0x0d;
export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const COLON = 0x3a;
export const OPEN_LIST = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_LIST = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;
export const NULL_START = 0x6e;

export const MAX_DEPTH = 1000;
export const MAX_RECORD_MIB = 64;
export const MAX_RECORD_BYTES = MAX_RECORD_MIB * 1024 * 1024;

/** The text cannot be read on from the cursor's place. */
export class SyntaxFault extends DataError {}

/** The bytes at hand end inside a value, and more will come. It is thrown once a chunk, so one instance does. */
export const NEEDS_MORE = new Error('more bytes are needed');

export const opens = (byte: number) => byte === OPEN_OBJECT || byte === OPEN_LIST;

/** What a value is, by its first byte. */
export function nounOf(byte: number): string {
  if (opens(byte)) return byte === OPEN_LIST ? 'a list' : 'an object';
  if (byte === QUOTE) return 'text';
  if (byte === NULL_START) return 'null';
  return byte === 0x74 || byte === 0x66 ? 'a boolean' : 'a number';
}

/** Valid JSON without the spaces between its parts. Numbers and strings keep their spelling. */
export function compact(json: string): string {
  if (!/[ \t\r\n]/.test(json)) return json;
  let [result, start] = ['', 0];
  for (let at = 0, isQuoted = false; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === BACKSLASH) at++;
    else if (code === QUOTE) isQuoted = !isQuoted;
    else if (code <= 0x20 && !isQuoted) {
      if (at > start) result += json.slice(start, at);
      start = at + 1;
    }
  }
  return result + json.slice(start);
}
