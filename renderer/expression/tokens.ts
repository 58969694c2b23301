// A light reading of an expression, for colours and curves. It needs no compiler, so it keeps up with every key.

import type { RowColumn } from '../../model/edits/mapped-columns.ts';

export interface Token {
  readonly kind: 'plain' | 'name' | 'keyword' | 'string' | 'number' | 'comment';
  readonly start: number;
  readonly text: string;
}

const KEYWORDS = /^(null|undefined|true|false|typeof|new|in|of|as|const|let|return|if|else|for|while|function)$/;
const PATTERNS: readonly (readonly [Token['kind'], RegExp])[] = [
  ['comment', /\/\/.*|\/\*[^]*?(?:\*\/|$)/y],
  ['string', /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/y],
  ['number', /\d[\w.]*/y],
  ['name', /[\p{ID_Start}_$][\p{ID_Continue}$]*/uy],
  ['plain', /\s+|\.\.\.|\?\.|[^]/uy],
];
/** From a backtick, or from the brace that ends a hole, to the next hole or the end. */
const TEMPLATE_PART = /[`}](?:[^`\\$]|\\[^]|\$(?!\{))*(?:`|\$\{)?/y;

export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  const braces: ('hole' | 'block')[] = [];
  for (let start = 0; start < source.length; start += tokens.at(-1)?.text.length ?? 1) {
    const first = source[start];
    const closed = first === '}' ? braces.pop() : undefined;
    const isTemplate = first === '`' || closed === 'hole';
    const token = firstToken(source, start, isTemplate ? [['string', TEMPLATE_PART]] : PATTERNS);
    if (first === '{') braces.push('block');
    if (isTemplate && token.text.endsWith('${')) braces.push('hole');
    tokens.push(token);
  }
  return tokens;
}

function firstToken(source: string, start: number, patterns: typeof PATTERNS): Token {
  for (const [kind, pattern] of patterns) {
    pattern.lastIndex = start;
    const [text] = pattern.exec(source) ?? [];
    if (text) return { kind: kind === 'name' && KEYWORDS.test(text) ? 'keyword' : kind, start, text };
  }
  return { kind: 'plain', start, text: source.charAt(start) };
}

/** Every `row.column` and `row["column"]`, whether or not there is such a row. */
export function columnsRead(source: string): RowColumn[] {
  const tokens = tokensOf(source).filter(({ kind, text }) => kind !== 'comment' && text.trim() !== '');
  const isDot = (at: number) => ['.', '?.'].includes(tokens[at]?.text ?? '');
  return tokens.flatMap(({ kind, text: row }, at) => {
    if (kind !== 'name' || isDot(at - 1)) return [];
    const next = isDot(at + 1) ? at + 2 : at + 1;
    const [token, inner] = [tokens[next], tokens[next + 1]];
    if (token?.text === '[' && inner?.kind === 'string') return [{ row, column: unquoted(inner.text) }];
    return token && next > at + 1 && ['name', 'keyword'].includes(token.kind) ? [{ row, column: token.text }] : [];
  });
}

const ESCAPES: Partial<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

function unquoted(literal: string): string {
  return literal.slice(1, -1).replace(/\\(.)/g, (_escape, mark: string) => ESCAPES[mark] ?? mark);
}
