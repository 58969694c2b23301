import { notEmpty } from '../arguments.ts';
import { substring } from '../java/strings.ts';

/** For the characters from U+00C0 to U+00FF. */
const UNACCENTED = 'AAAAAA?CEEEEIIIIDNOOOOO*0UUUUY_Baaaaaa?ceeeeiiiidnooooo/0uuuuy_y';
const LETTERS_AND_DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

/**
 * `StringHandling.LEFT`. A negative count is a row error.
 * @example Talend.left("Millrace", 4) → "Mill"
 */
export function left(text: string, count: number): string {
  return substring(text, 0, Math.min(text.length, count));
}

/**
 * `StringHandling.RIGHT`.
 * @example Talend.right("Millrace", 4) → "race"
 */
export function right(text: string, count: number): string {
  return substring(text, Math.max(text.length - count, 0));
}

/**
 * `StringHandling.COUNT`, which counts overlaps too. Null gives 0.
 * @example Talend.count("aaa", "aa") → 2
 */
export function count(text: string | null, part: string | null): number {
  if (text === null || part === null) return 0;
  let found = 0;
  for (let at = text.indexOf(notEmpty(part, 'part')); at >= 0; at = text.indexOf(part, at + 1)) found += 1;
  return found;
}

/**
 * `StringHandling.ALPHA`: whether the characters are in order. Null gives false.
 * @example Talend.isSorted("abd") → true
 */
export function isSorted(text: string | null): boolean {
  return text?.split('').sort().join('') === text;
}

/**
 * `StringHandling.SUBSTR`: positions start at 1, and negative ones at the end. Empty text gives null.
 * @example Talend.substr("Millrace", -4, 2) → "ra"
 */
export function substr(text: string | null, start: number, length: number | null): string | null {
  if (!text) return null;
  const from = start > 0 ? start - 1 : start < 0 ? Math.max(text.length + start, 0) : 0;
  return text.slice(from, from + Math.max(length ?? Infinity, 0));
}

/**
 * `TalendString.removeAccents`, which knows Latin-1 only, and makes a zero of Ø.
 * @example Talend.removeAccents("Æsir, Genève") → "AEsir, Geneve"
 */
export function removeAccents(text: string): string {
  return text.replace(/[À-ÿ]/g, (mark) => ({ Æ: 'AE', æ: 'ae' })[mark] ?? UNACCENTED.charAt(mark.charCodeAt(0) - 0xc0));
}

/**
 * `TalendString.replaceSpecialCharForXML`.
 * @example Talend.escapeXml("a<b") → "a&lt;b"
 */
export function escapeXml(text: string): string {
  const names: Record<string, string | undefined> = { '&': 'amp', '<': 'lt', '>': 'gt', "'": 'apos' };
  return text.replace(/[&<>'"]/g, (mark) => `&${names[mark] ?? 'quot'};`);
}

/**
 * So many letters and digits. They differ from run to run.
 * @example Talend.randomText(6)
 */
export function randomText(length: number): string {
  const draws = crypto.getRandomValues(new Uint32Array(Math.max(length, 0)));
  return Array.from(draws, (draw) => LETTERS_AND_DIGITS.charAt(draw % LETTERS_AND_DIGITS.length)).join('');
}
