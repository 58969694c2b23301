import { floatingText } from '../../../model/values/java/float-text.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { textsByNode } from './json-nodes.ts';
import { search } from './json-search.ts';
import { javaText, jsonOf, treeOf } from './json-tree.ts';

/**
 * What a JsonPath finds, as Java prints it, or null. A path with `*`, `..`, a slice or a filter finds a list.
 * @example Talend.jsonValue('{"a":[{"b":1.50}]}', "a[*].b") → "[1.5]"
 */
export function jsonValue(json: string, path: string): string | null {
  const found = search(treeOf(json), path) ?? null;
  return found === null ? null : javaText(found);
}

/**
 * The items that a JsonPath loops over, as a JSON list. A path that leads nowhere is a row error.
 * @example Talend.jsonItems('{"a":{"b":1},"c":{"b":2}}', "$..b") → "[1,2]"
 */
export function jsonItems(json: string, loop: string): string {
  const found = search(treeOf(json), loop);
  if (found === undefined) throw new RowError(`${showValue(json)} has nothing at ${loop}`);
  return jsonOf(Array.isArray(found) ? found : [found]);
}

/**
 * Reads JSON by XPath. For each node at `loop` it lists the text at each path, which is empty for null and for an object.
 * @example Talend.jsonRecords('{"id":7,"tags":["x"]}', "/tags", ".", "../id") → '[["x","7"]]'
 */
export function jsonRecords(json: string, loop: string, ...paths: string[]): string {
  return JSON.stringify(textsByNode(treeOf(json), loop, paths));
}

/**
 * Why text is no JSON, or has nothing at the JsonPath of a loop. Null if all is well.
 * @example Talend.jsonFault('{"a":[]}', "$.a[*]") → null
 */
export function jsonFault(json: string, loop: string): string | null {
  try {
    return search(treeOf(json), loop) === undefined ? `No results for path: ${loop}` : null;
  } catch (thrown) {
    if (thrown instanceof RowError) return thrown.message;
    throw thrown;
  }
}

/**
 * Text as tWriteJSONField writes it. Null and empty text are `[]`, and text that is a JSON list or object is embedded.
 * @example Talend.jsonText(null) → "[]"
 */
export function jsonText(text: string | null, keepsEmpty?: boolean): string {
  if (!text) return keepsEmpty ? JSON.stringify(text) : '[]';
  try {
    if (/^(?:\[.*\]|\{.*\})$/s.test(text)) return jsonOf(treeOf(text));
  } catch (thrown) {
    if (!(thrown instanceof RowError)) throw thrown;
  }
  // It has been through XML, which has one kind of line end.
  return JSON.stringify(text.replace(/\r\n?/g, '\n'));
}

/**
 * The text of a number as tWriteJSONField writes it: whole, or else as a double with no zeros at its end.
 * @example Talend.jsonNumber("12.50") → "12.5"
 */
export function jsonNumber(text: string): string {
  if (/^[-+]?\d+$/.test(text)) return String(BigInt(text));
  const number = /^\s*[-+]?[\d.][-+\d.e]*\s*$/i.test(text) ? Number(text) : NaN;
  if (!Number.isFinite(number)) throw new RowError(`${showValue(text)} is not a number that JSON can hold`);
  return floatingText(number, 53).replace(/\.0$/, '');
}
