import { regexSource } from '../../../model/values/java/regex.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { cached, wholeNumber } from '../arguments.ts';
import { decode, encode } from './charsets.ts';

const searches = new Map<string, RegExp>();
const wholes = new Map<string, RegExp>();

const searchFor = (regex: string) => cached(searches, regex, () => new RegExp(regexSource(regex), 'gu'));

/**
 * The count of UTF-16 units.
 * @example Java.length("a😀") → 3
 */
export function length(text: string): number {
  return text.length;
}

/**
 * Without spaces and control characters at both ends.
 * @example Java.trim("\t a ") → "a"
 */
export function trim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && text.charCodeAt(start) <= 32) start += 1;
  while (start < end && text.charCodeAt(end - 1) <= 32) end -= 1;
  return text.slice(start, end);
}

/**
 * From one position up to another, or to the end. A position outside the text is a row error.
 * @example Java.substring("Millrace", 1, 4) → "ill"
 */
export function substring(text: string, start: number, end?: number): string {
  const last = end ?? text.length;
  if (start >= 0 && start <= last && last <= text.length) return text.slice(start, last);
  throw new RowError(`${showValue(text)} has no part from ${start} to ${last}`);
}

/**
 * The character at a position, which must be in the text.
 * @example Java.charAt("abc", 1) → "b"
 */
export function charAt(text: string, position: number): string {
  return substring(text, position, position + 1);
}

/**
 * The number of a character.
 * @example Java.codeOf("A") → 65
 */
export function codeOf(character: string): number {
  return charAt(character, 0).charCodeAt(0);
}

/**
 * The first position of a part, or -1.
 * @example Java.indexOf("a-b-c", "-", 2) → 3
 */
export function indexOf(text: string, part: string, from?: number): number {
  return text.indexOf(part, from);
}

/**
 * The last position of a part, or -1.
 * @example Java.lastIndexOf("a-b-c", "-") → 3
 */
export function lastIndexOf(text: string, part: string, from?: number): number {
  return from !== undefined && from < 0 ? -1 : text.lastIndexOf(part, from);
}

/**
 * The difference of the first characters that differ, or else of the lengths.
 * @example Java.compareTo("a", "d") → -3
 */
export function compareTo(a: string, b: string): number {
  for (let at = 0; at < a.length && at < b.length; at += 1) {
    if (a[at] !== b[at]) return a.charCodeAt(at) - b.charCodeAt(at);
  }
  return a.length - b.length;
}

/**
 * `Character.toUpperCase`, which never gives two characters for one.
 * @example Java.upperChar("ß") → "ß"
 */
export function upperChar(character: string): string {
  const upper = character.toUpperCase();
  return upper.length === character.length ? upper : character;
}

/**
 * With each character in the one case by which `equalsIgnoreCase` compares. Null stays null.
 * @example Java.folded("Straße") → "straße"
 */
export function folded(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return text.replace(/[^]/gu, (character) => upperChar(character).toLowerCase().slice(0, character.length));
}

/**
 * Whether they differ at most in case.
 * @example Java.equalsIgnoreCase("Yes", "YES") → true
 */
export function equalsIgnoreCase(text: string, other: string | null): boolean {
  return other !== null && folded(text) === folded(other);
}

/**
 * Whether the whole text matches one of Java's regular expressions.
 * @example Java.matches("a1", "\\p{Alpha}\\d") → true
 */
export function matches(text: string, regex: string): boolean {
  return cached(wholes, regex, () => new RegExp(`^(?:${regexSource(regex)})$`, 'u')).test(text);
}

function filledIn(replacement: string, match: RegExpExecArray): string {
  return replacement.replace(/\\([^]?)|\$(?:\{(\w+)\}|(\d*))/g, (all, escaped?: string, name?: string, digits = '') => {
    if (escaped) return escaped;
    if (name !== undefined && match.groups && name in match.groups) return match.groups[name] ?? '';
    let number = String(digits);
    while (number.length > 1 && Number(number) >= match.length) number = number.slice(0, -1);
    if (number === '' || Number(number) >= match.length) {
      throw new RowError(`${all} means nothing in the replacement ${showValue(replacement)}`);
    }
    return (match[Number(number)] ?? '') + String(digits).slice(number.length);
  });
}

function replaced(text: string, regex: string, replacement: string, most: number): string {
  let [result, end, count] = ['', 0, 0];
  for (const match of text.matchAll(searchFor(regex))) {
    result += text.slice(end, match.index) + filledIn(replacement, match);
    end = match.index + match[0].length;
    if (++count === most) break;
  }
  return result + text.slice(end);
}

/**
 * With every match replaced. `$1` is a group, and a backslash makes the next character plain.
 * @example Java.replaceAll("a1b22", "(\\d+)", "<$1>") → "a<1>b<22>"
 */
export function replaceAll(text: string, regex: string, replacement: string): string {
  return replaced(text, regex, replacement, Infinity);
}

/**
 * With the first match replaced.
 * @example Java.replaceFirst("007", "0", "") → "07"
 */
export function replaceFirst(text: string, regex: string, replacement: string): string {
  return replaced(text, regex, replacement, 1);
}

/**
 * The pieces between matches: at most `limit`, or all if it is negative. With no limit, empty ones at the end are dropped.
 * @example Java.split("a,b,,", ",").length → 2
 */
export function split(text: string, regex: string, limit?: number): string[] {
  const pieces: string[] = [];
  let end = 0;
  for (const { index, 0: found } of text.matchAll(searchFor(regex))) {
    if (pieces.length + 1 === limit) break;
    if (index + found.length === 0) continue;
    pieces.push(text.slice(end, index));
    end = index + found.length;
  }
  if (pieces.length === 0) return [text];
  pieces.push(text.slice(end));
  while (!limit && pieces.at(-1) === '') pieces.pop();
  return pieces;
}

/**
 * An item of an array. A position outside it is a row error.
 * @example Java.item(Java.split("a,b", ","), 1) → "b"
 */
export function item(items: string[], position: number): string {
  return items[wholeNumber(position, 'position in the array', 0, items.length - 1)] ?? '';
}

/**
 * `%05d` of `String.format`: the text of a number, with zeros after its sign.
 * @example Java.zeroPadded("-42", 5) → "-0042"
 */
export function zeroPadded(text: string, width: number): string {
  if (!/\d/.test(text)) return text.padStart(width);
  return text.startsWith('-') ? `-${text.slice(1).padStart(width - 1, '0')}` : text.padStart(width, '0');
}

/**
 * `getBytes` in a charset. A character that a charset of single bytes lacks becomes `?`.
 * @example Text.fromBytes(Java.bytes("€", "ISO-8859-15"), "hex") → "a4"
 */
export function bytes(text: string, charset: string): Uint8Array {
  return encode(text, charset);
}

/**
 * `new String(bytes, charset)`. What is not valid in the charset becomes U+FFFD.
 * @example Java.bytesText(Text.toBytes("a4", "hex"), "ISO-8859-15") → "€"
 */
export function bytesText(bytes: Uint8Array, charset: string): string {
  return decode(bytes, charset);
}
