// The repository's Markdown files, as their fenced blocks, links and anchors.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Marked, type MarkedToken } from 'marked';
import { globSync } from 'tinyglobby';
import { appRoot } from '../../main/app-paths.ts';
import { anchorOf } from '../../renderer/manual/anchor.ts';

export interface Block {
  readonly language: string;
  /** What follows the language in the fence, as in `file=orders.csv`. Readers of the page do not see it. */
  readonly marks: Readonly<Partial<Record<string, string>>>;
  readonly text: string;
}

export interface Page {
  /** From the repository's root, with forward slashes. */
  readonly file: string;
  readonly blocks: readonly Block[];
  readonly links: readonly string[];
  readonly anchors: readonly string[];
}

/** Splits at spaces. Quotes group words and are dropped, as in a shell. */
export function wordsOf(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

export function splitAssignment(word: string): [name: string, value: string] {
  const [name = '', ...value] = word.split('=');
  return [name, value.join('=')];
}

export function parsePage(file: string, markdown: string): Page {
  const marked = new Marked();
  const page = { file, blocks: new Array<Block>(), links: new Array<string>(), anchors: new Array<string>() };
  void marked.walkTokens(marked.lexer(markdown), (found) => {
    const token = found as MarkedToken;
    if (token.type === 'heading') page.anchors.push(anchorOf(token.text));
    if (token.type === 'link' || token.type === 'image') page.links.push(token.href);
    if (token.type === 'code') {
      const [language = '', ...marks] = wordsOf(token.lang ?? '');
      page.blocks.push({ language, marks: Object.fromEntries(marks.map(splitAssignment)), text: token.text });
    }
  });
  return page;
}

export function readPages(...patterns: string[]): Page[] {
  return globSync(patterns, { cwd: appRoot, ignore: ['**/node_modules', '**/out', 'dist', 'release'] })
    .sort()
    .map((file) => parsePage(file, readFileSync(path.join(appRoot, file), 'utf8')));
}
