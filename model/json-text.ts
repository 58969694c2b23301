// Reads the JSON that people write by hand. It loses nothing, and knows where each value stands.

import { findNodeAtLocation, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import type { SettingPath } from './diagnostic.ts';
import * as exact from './values/exact.ts';
import { showValue } from './values/row-error.ts';

/** Both are from 1. */
interface Position {
  readonly line: number;
  readonly column: number;
}

export interface Mistake extends Position {
  readonly message: string;
}

export interface JsonText {
  readonly value: unknown;
  /** Whole sentences, about keys whose values would be lost. */
  readonly mistakes: readonly Mistake[];
  /** As near to the path as the text goes. */
  readonly positionOf: (path: SettingPath) => Position;
}

const SYNTAX_FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: 'a name in double quotes is expected; is there a comma too many?',
  ValueExpected: 'a value is expected; is there a comma too many?',
  ColonExpected: 'a colon is expected.',
  CommaExpected: 'a comma is expected.',
  CloseBraceExpected: 'a closing } is expected.',
  CloseBracketExpected: 'a closing ] is expected.',
  EndOfFileExpected: 'the file should end here.',
  InvalidCommentToken: 'JSON has no comments.',
  UnexpectedEndOfString: 'a text has no closing quote.',
  InvalidCharacter: 'a tab in a text must be written \\t.',
  InvalidEscapeCharacter: 'a backslash in a text must be written \\\\.',
  InvalidUnicode: 'a backslash in a text must be written \\\\.',
};

/** The message of what is `broken` is the rest of a sentence about the file. */
export function parseJsonText(fileText: string): JsonText | { readonly broken: Mistake } {
  try {
    return parseText(fileText.replace(/^\uFEFF/, ''));
  } catch (error) {
    // The parser is recursive, and this is how the stack overflows.
    if (!(error instanceof RangeError)) throw error;
    return { broken: { line: 1, column: 1, message: 'is nested too deeply.' } };
  }
}

function parseText(text: string): JsonText | { readonly broken: Mistake } {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { disallowComments: true });
  const [error] = errors;
  if (error !== undefined || tree === undefined) {
    const fault = error ? syntaxFault(error, text) : 'it is empty.';
    return { broken: { ...lineAt(text, error?.offset ?? 0), message: `is not valid JSON: ${fault}` } };
  }
  const mistakes: Mistake[] = [];
  const value = valueOf(tree, text, (message, offset) => mistakes.push({ ...lineAt(text, offset), message }));
  return { value, mistakes, positionOf: (path) => lineAt(text, nearest(tree, path)) };
}

function syntaxFault({ error, offset, length }: ParseError, text: string): string {
  const found = showValue(text.slice(offset, offset + length));
  return (
    SYNTAX_FAULTS[printParseErrorCode(error)] ?? `${found} is no value. Names and texts stand in plain double quotes.`
  );
}

/** As `JSON.parse`, but it loses neither a repeated key nor the digits of a long number, which becomes text. */
function valueOf(node: Node, text: string, report: (message: string, offset: number) => void): unknown {
  const children = node.children ?? [];
  if (node.type === 'array') return children.map((child) => valueOf(child, text, report));
  if (node.type === 'number') {
    const written = text.slice(node.offset, node.offset + node.length);
    return exact.parse(written) === exact.parse(String(node.value)) ? node.value : written;
  }
  if (node.type !== 'object') return node.value;
  const entries = new Map<string, unknown>();
  for (const { children: [key, member] = [], offset } of children) {
    const name = String(key?.value);
    if (entries.has(name)) report(`\`${name}\` stands twice in one object, so one would be lost.`, offset);
    if (name === '__proto__') report('`__proto__` cannot be a name.', offset);
    entries.set(name, member && valueOf(member, text, report));
  }
  return Object.fromEntries(entries);
}

function nearest(tree: Node, path: SettingPath): number {
  const found = findNodeAtLocation(tree, [...path]);
  if (found === undefined) return nearest(tree, path.slice(0, -1));
  return found.parent?.type === 'property' ? found.parent.offset : found.offset;
}

function lineAt(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length, column: (lines.at(-1) ?? '').length + 1 };
}
