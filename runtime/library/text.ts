/** Lengths and positions count code points, as `string(n)` does, and positions start at 0. */

import { RowError, showValue } from '../../model/values/row-error.ts';
import { notEmpty, textOf, wholeNumber } from './arguments.ts';
import { countOf, editDistance, isLike, sliceOf, withoutLeading, withoutTrailing } from './characters.ts';
import type { Scalar } from './types.ts';

/** Letters whose mark Unicode does not take apart, and what they become. */
const STROKED = ['łŁøØđĐħĦı', 'lLoOdDhHi'] as const;
/** For the letters from A to Z. A vowel parts two equal codes, and H and W do not. */
const SOUND_CODES = '0123012-02245501262301-202';
const UTF8 = /* @__PURE__ */ new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/**
 * The number of characters.
 * @example Text.length("né😀") → 3
 * @talend StringHandling.LEN
 */
export function length(text: string): number {
  return countOf(text);
}

/**
 * The first characters, or all if there are fewer.
 * @example Text.left("Millrace", 4) → "Mill"
 * @talend StringHandling.LEFT
 */
export function left(text: string, count: number): string {
  return sliceOf(text, 0, wholeNumber(count, 'count', 0));
}

/**
 * The last characters, or all if there are fewer.
 * @example Text.right("Millrace", 4) → "race"
 * @talend StringHandling.RIGHT
 */
export function right(text: string, count: number): string {
  return wholeNumber(count, 'count', 0) === 0 ? '' : sliceOf(text, -count);
}

/**
 * The characters from a position on: so many, or all the rest.
 * @example Text.mid("Millrace", 2, 3) → "llr"
 * @talend StringHandling.SUBSTR
 */
export function mid(text: string, start: number, count?: number): string {
  const end = count === undefined ? undefined : start + wholeNumber(count, 'count', 0);
  return sliceOf(text, wholeNumber(start, 'start', 0), end);
}

/**
 * The position of a part, or -1.
 * @example Text.indexOf("Millrace", "race") → 4
 * @talend StringHandling.INDEX StringHandling.INSTR
 */
export function indexOf(text: string, part: string): number {
  const at = text.indexOf(part);
  return at < 0 ? at : countOf(text.slice(0, at));
}

/**
 * How often a part occurs, without overlaps.
 * @example Text.count("a,b,c", ",") → 2
 * @talend StringHandling.COUNT
 */
export function count(text: string, part: string): number {
  return text.split(notEmpty(part, 'part to count')).length - 1;
}

/**
 * One of the pieces between separators, or null if there are too few. -1 is the last.
 * @example Text.piece("a/b/c.csv", "/", -1) → "c.csv"
 */
export function piece(text: string, separator: string, index: number): string | null {
  return text.split(notEmpty(separator, 'separator')).at(wholeNumber(index, 'index')) ?? null;
}

/**
 * What comes before the first separator, or null if there is none.
 * @example Text.before("key=a=b", "=") → "key"
 */
export function before(text: string, separator: string): string | null {
  const at = text.indexOf(separator);
  return at < 0 ? null : text.slice(0, at);
}

/**
 * What comes after the first separator, or null if there is none.
 * @example Text.after("key=a=b", "=") → "a=b"
 */
export function after(text: string, separator: string): string | null {
  const at = text.indexOf(separator);
  return at < 0 ? null : text.slice(at + separator.length);
}

/**
 * A group of the first match, or null. By default that is the first group, or the whole match if there is no group.
 * @example Text.extract("order 1042b", /(\d+)b/) → "1042"
 */
export function extract(text: string, pattern: RegExp, group?: number): string | null {
  // With one of these flags, a pattern would go on from its last match.
  const match = (pattern.global || pattern.sticky ? new RegExp(pattern) : pattern).exec(text);
  if (match === null) return null;
  return match[wholeNumber(group ?? Math.min(1, match.length - 1), 'group', 0, match.length - 1)] ?? null;
}

/**
 * In capitals, by the rules of no one language.
 * @example Text.upper("Straße") → "STRASSE"
 * @talend StringHandling.UPCASE
 */
export function upper(text: string): string {
  return text.toUpperCase();
}

/**
 * In small letters.
 * @example Text.lower("ÉCOLE") → "école"
 * @talend StringHandling.DOWNCASE
 */
export function lower(text: string): string {
  return text.toLowerCase();
}

/**
 * With a capital at the start of each word, and small letters after it. An apostrophe starts no word.
 * @example Text.title("ST JOHN'S-WOOD") → "St John's-Wood"
 */
export function title(text: string): string {
  return text.toLowerCase().replace(/(?<![\p{L}\p{M}\p{N}]['’]?)\p{L}/gu, upper);
}

/**
 * Without white space, or else the given characters, at both ends.
 * @example Text.trim("--a-b-", "-") → "a-b"
 * @talend StringHandling.TRIM
 */
export function trim(text: string, characters?: string): string {
  return trimEnd(trimStart(text, characters), characters);
}

/**
 * Without white space, or else the given characters, at the start.
 * @example Text.trimStart("00420", "0") → "420"
 * @talend StringHandling.FTRIM StringHandling.LTRIM
 */
export function trimStart(text: string, characters?: string): string {
  return characters === undefined ? text.trimStart() : withoutLeading(text, characters);
}

/**
 * Without white space, or else the given characters, at the end.
 * @example Text.trimEnd(" a. ") → " a."
 * @talend StringHandling.BTRIM StringHandling.RTRIM
 */
export function trimEnd(text: string, characters?: string): string {
  return characters === undefined ? text.trimEnd() : withoutTrailing(text, characters);
}

/**
 * Trimmed, and with one space for each run of white space.
 * @example Text.squeeze(" a \t b ") → "a b"
 */
export function squeeze(text: string): string {
  return text.trim().replace(/\s+/g, ' ');
}

function padding(text: string, width: number, fill: string): string {
  const lacking = Math.max(0, wholeNumber(width, 'width', 0) - countOf(text));
  return sliceOf(notEmpty(fill, 'fill').repeat(lacking), 0, lacking);
}

/**
 * Filled on the left to a width, by default with spaces. Longer text stays whole.
 * @example Text.padStart("42", 5, "0") → "00042"
 * @talend StringHandling.LPAD
 */
export function padStart(text: string, width: number, fill?: string): string {
  return padding(text, width, fill ?? ' ') + text;
}

/**
 * Filled on the right to a width, by default with spaces. Longer text stays whole.
 * @example Text.padEnd("ab", 4, ".") → "ab.."
 * @talend StringHandling.RPAD
 */
export function padEnd(text: string, width: number, fill?: string): string {
  return text + padding(text, width, fill ?? ' ');
}

/**
 * With every occurrence of a part replaced. No character has a special meaning in either.
 * @example Text.replace("1.5.2", ".", "$&") → "1$&5$&2"
 */
export function replace(text: string, part: string, replacement: string): string {
  return text.split(notEmpty(part, 'part to replace')).join(replacement);
}

/**
 * With each character of `from` changed to the one at its position in `to`, or dropped if `to` is too short.
 * @example Text.translate("1.234,5", ",.", ".") → "1234.5"
 */
export function translate(text: string, from: string, to: string): string {
  const [sources, targets] = [Array.from(from), Array.from(to)];
  const changed = (character: string) =>
    sources.includes(character) ? (targets[sources.indexOf(character)] ?? '') : character;
  return Array.from(text, changed).join('');
}

/**
 * With the accents taken off Latin letters. Other scripts, and letters such as ß and æ, stay.
 * @example Text.withoutAccents("Łódź, Genève") → "Lodz, Geneve"
 * @talend TalendString.removeAccents
 */
export function withoutAccents(text: string): string {
  const bare = text.normalize('NFD').replace(/(\p{Script=Latin})\p{M}+/gu, '$1');
  return bare.normalize('NFC').replace(/\P{ASCII}/gu, (letter) => translate(letter, ...STROKED));
}

/**
 * Only the digits 0 to 9.
 * @example Text.digits("+44 (20) 7946") → "44207946"
 */
export function digits(text: string): string {
  return text.replace(/\D+/g, '');
}

/**
 * The characters in reverse order.
 * @example Text.reverse("ab😀") → "😀ba"
 */
export function reverse(text: string): string {
  return Array.from(text).reverse().join('');
}

/**
 * With `*` for all but the last characters.
 * @example Text.mask("55554444", 4) → "****4444"
 */
export function mask(text: string, shown: number): string {
  return padStart(right(text, shown), countOf(text), '*');
}

/**
 * The values with a separator between them. Nulls are left out.
 * @example Text.join(", ", "Leeds", null, 7) → "Leeds, 7"
 */
export function join(separator: string, ...values: Scalar[]): string {
  return values.flatMap((value) => (value === null || value === undefined ? [] : textOf(value))).join(separator);
}

/**
 * Whether it is null, empty or only white space.
 * @example Text.isBlank(" ") → true
 */
export function isBlank(text: string | null | undefined): boolean {
  return text === null || text === undefined || text.trim() === '';
}

/**
 * Whether it is one or more letters, of any script.
 * @example Text.isLetters("Zoë") → true
 * @talend StringHandling.IS_ALPHA
 */
export function isLetters(text: string): boolean {
  return /^\p{L}[\p{L}\p{M}]*$/u.test(text);
}

/**
 * Whether it is one or more of the digits 0 to 9.
 * @example Text.isDigits("-1") → false
 * @talend Mathematical.NUM
 */
export function isDigits(text: string): boolean {
  return /^\d+$/.test(text);
}

/**
 * SQL's `like`, with case: `%` stands for any text and `_` for one character. A backslash makes the next one plain.
 * @example Text.like("AB-1042", "A_-%") → true
 */
export function like(text: string, pattern: string): boolean {
  return isLike(Array.from(text), Array.from(pattern));
}

/**
 * How many characters must be added, dropped or changed to make one text of the other (Levenshtein).
 * @example Text.distance("kitten", "sitting") → 3
 */
export function distance(a: string, b: string): number {
  return editDistance(Array.from(a), Array.from(b));
}

/**
 * The American Soundex code, or empty text if there is no Latin letter.
 * @example Text.soundex("Ashcraft") → "A261"
 */
export function soundex(text: string): string {
  const letters = upper(withoutAccents(text)).replace(/[^A-Z]/g, '');
  const [first = '', ...rest] = Array.from(letters, (letter) => SOUND_CODES.charAt(letter.charCodeAt(0) - 65));
  const merged = (first + rest.join('').replaceAll('-', '')).replace(/(.)\1+/g, '$1');
  return letters && (letters.charAt(0) + merged.slice(1).replaceAll('0', '')).padEnd(4, '0').slice(0, 4);
}

/**
 * The bytes that a text stands for: by default its UTF-8, or else what it spells in hexadecimal or base64.
 * @example Text.fromBytes(Text.toBytes("é"), "hex") → "c3a9"
 */
export function toBytes(text: string, form?: 'utf8' | 'hex' | 'base64'): Uint8Array {
  const bytes = Buffer.from(text, form);
  // Node passes over what it cannot read.
  const spelled = form === 'hex' ? text.toLowerCase() : form === 'base64' ? text.replace(/\s/g, '') : text;
  const isWhole = [bytes.toString(form), form === 'base64' && bytes.toString(form).replace(/=+$/, '')].includes(
    spelled,
  );
  if (!isWhole) throw new RowError(`${showValue(text)} is not valid as ${form ?? 'utf8'}`);
  return new Uint8Array(bytes);
}

/**
 * Bytes as text: by default read as UTF-8, or else spelled in hexadecimal or base64.
 * @example Text.fromBytes(Text.toBytes("aGk=", "base64")) → "hi"
 */
export function fromBytes(bytes: Uint8Array, form?: 'utf8' | 'hex' | 'base64'): string {
  if (form === 'hex' || form === 'base64') return Buffer.from(bytes).toString(form);
  try {
    return UTF8.decode(bytes);
  } catch {
    throw new RowError(`the ${showValue(bytes)} are not valid as utf8`);
  }
}
