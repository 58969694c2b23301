// Turns a page of docs/ into a module that gives its HTML, when the studio is built.

import { Marked } from 'marked';
import type { Plugin } from 'vite';

const IMAGE_SOURCE = /(?<=<img [^>]*?src=")([^":]+)/;

const markdown = new Marked({
  renderer: {
    heading({ tokens, text, depth }) {
      return `<h${depth} data-section="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
  },
});

/** As GitHub makes it, so that a link to a section works in both places. */
function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}

export const markdownPages: Plugin = {
  name: 'markdown-pages',
  transform(text, id) {
    if (!id.endsWith('.md')) return undefined;
    // Every second part is a picture's path. Importing it makes it one of the page's own assets.
    const parts = markdown.parse(text, { async: false }).split(IMAGE_SOURCE);
    const imports = parts.map((part, at) =>
      at % 2 === 1 ? `import part${at} from ${JSON.stringify(`./${part}`)};` : '',
    );
    const html = parts.map((part, at) => (at % 2 === 1 ? `part${at}` : JSON.stringify(part))).join(' + ');
    return { code: `${imports.join('')}\nexport default ${html};`, map: null, moduleType: 'js' };
  },
};
