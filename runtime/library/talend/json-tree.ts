// JSON as a tree whose keys keep their order and whose numbers their text, and how Java's json-smart prints one.

import { floatingText } from '../../../model/values/java/float-text.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { Cursor } from '../../json/cursor.ts';
import { CLOSE_LIST, CLOSE_OBJECT, END, OPEN_LIST, OPEN_OBJECT, QUOTE, SyntaxFault } from '../../json/syntax.ts';

export class JsonNumber {
  constructor(readonly text: string) {}
}

export type Tree = null | boolean | string | JsonNumber | Tree[] | Map<string, Tree>;

/** Each column of a row asks for the same texts: its item, and perhaps the whole document. */
const TREES_KEPT = 2;
let recent: readonly { readonly text: string; readonly tree: Tree }[] = [];

export function treeOf(text: string): Tree {
  const known = recent.find((one) => one.text === text) ?? { text, tree: parse(text) };
  if (known !== recent[0]) recent = [known, ...recent.filter((one) => one !== known)].slice(0, TREES_KEPT);
  return known.tree;
}

function parse(text: string): Tree {
  const cursor = new Cursor(Buffer.from(text));
  try {
    const tree = valueAt(cursor, 0);
    return cursor.peek() === END ? tree : cursor.fail('the end');
  } catch (thrown) {
    if (!(thrown instanceof SyntaxFault)) throw thrown;
    throw new RowError(`${showValue(text)} cannot be read as JSON, at line ${cursor.line}: ${thrown.message}`);
  }
}

function valueAt(cursor: Cursor, depth: number): Tree {
  const first = cursor.peek();
  if (first === OPEN_OBJECT) {
    const members = new Map<string, Tree>();
    for (let more = cursor.enter(CLOSE_OBJECT, depth); more; more = cursor.next(CLOSE_OBJECT))
      members.set(cursor.key(), valueAt(cursor, depth + 1));
    return members;
  }
  if (first === OPEN_LIST) {
    const items: Tree[] = [];
    for (let more = cursor.enter(CLOSE_LIST, depth); more; more = cursor.next(CLOSE_LIST))
      items.push(valueAt(cursor, depth + 1));
    return items;
  }
  const start = cursor.at;
  cursor.skipValue(depth);
  if (first === QUOTE) return cursor.stringFrom(start);
  const word = cursor.bytes.toString('latin1', start, cursor.at);
  if (word === 'true' || word === 'false') return word === 'true';
  return word === 'null' ? null : new JsonNumber(word);
}

export function childrenOf(tree: Tree): Tree[] {
  if (tree instanceof Map) return [...tree.values()];
  return Array.isArray(tree) ? tree : [];
}

interface Spelling {
  readonly string: (text: string) => string;
  readonly number: (text: string) => string;
}

function spelled(tree: Tree, spelling: Spelling): string {
  if (typeof tree === 'string') return spelling.string(tree);
  if (tree instanceof JsonNumber) return spelling.number(tree.text);
  if (Array.isArray(tree)) return `[${tree.map((item) => spelled(item, spelling)).join(',')}]`;
  if (!(tree instanceof Map)) return String(tree);
  return `{${Array.from(tree, ([key, value]) => `${spelling.string(key)}:${spelled(value, spelling)}`).join(',')}}`;
}

export function jsonOf(tree: Tree): string {
  return spelled(tree, { string: (text) => JSON.stringify(text), number: String });
}

/** A longer number is read as a BigDecimal. */
const LONGEST_DOUBLE = 18;

const AS_JAVA: Spelling = {
  string: (text) =>
    JSON.stringify(text).replace(/[/\u007f-\u009f\u2000-\u20ff]/g, (mark) =>
      mark === '/' ? '\\/' : `\\u${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`,
    ),
  number(text) {
    if (/^-?\d+$/.test(text)) return text === '-0' ? '0' : text;
    return text.length > LONGEST_DOUBLE ? text : floatingText(Number(text), 53);
  },
};

/** `toString()`. A list is JSON, but an object outside any list is one of Java's maps: `{a=1, b=x}`. */
export function javaText(tree: Tree): string {
  if (typeof tree === 'string') return tree;
  if (!(tree instanceof Map)) return spelled(tree, AS_JAVA);
  return `{${Array.from(tree, ([key, value]) => `${key}=${javaText(value)}`).join(', ')}}`;
}
