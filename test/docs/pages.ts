// The repository's Markdown files, as their fenced blocks, links and anchors.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Marked } from 'marked';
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
  const page = { file, blocks: new Array<Block>(), links: new Array<string>(), anchors: new Array<string>() };
  /** A renderer that gives false leaves the token to Marked's own, which goes on to the tokens inside it. */
  const keep = <Item>(list: Item[], item: Item): false => {
    list.push(item);
    return false;
  };
  new Marked({
    renderer: {
      heading: ({ text }) => keep(page.anchors, anchorOf(text)),
      link: ({ href }) => keep(page.links, href),
      image: ({ href }) => keep(page.links, href),
      code: ({ lang = '', text }) => keep(page.blocks, blockOf(lang, text)),
    },
  }).parse(markdown, { async: false });
  return page;
}

function blockOf(info: string, text: string): Block {
  const [language = '', ...marks] = wordsOf(info);
  return { language, marks: Object.fromEntries(marks.map(splitAssignment)), text };
}

export function readPages(...patterns: string[]): Page[] {
  return globSync(patterns, { cwd: appRoot, ignore: ['**/node_modules', '**/out', 'dist', 'release'] })
    .sort()
    .map((file) => parsePage(file, readFileSync(path.join(appRoot, file), 'utf8')));
}
