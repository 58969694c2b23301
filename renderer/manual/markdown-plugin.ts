// Turns a page of docs/ into a module that gives its HTML, when the studio is built.

import { Marked } from 'marked';
import type { Plugin } from 'vite';
import { anchorOf } from './anchor.ts';

const IMAGE_SOURCE = /(?<=<img [^>]*?src=")([^":]+)/;

/** Vite writes `id` with forward slashes on every system. */
function htmlOf(markdown: string, id: string): string {
  const page = `file://${id.slice(id.lastIndexOf('/docs/'))}`;
  const leavesManual = (href: string) => !URL.canParse(href) && !new URL(href, page).pathname.startsWith('/docs/');
  return new Marked({
    // A wide listing scrolls, which the keyboard can do only with the focus in it.
    hooks: { postprocess: (html) => html.replaceAll('<pre>', '<pre tabindex="0">') },
    renderer: {
      heading({ tokens, text, depth }) {
        return `<h${depth} data-section="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
      // The studio holds no other files of the repository, so a link to one becomes its text.
      link({ href, tokens }) {
        return leavesManual(href) && this.parser.parseInline(tokens);
      },
    },
  }).parse(markdown, { async: false });
}

export const markdownPages: Plugin = {
  name: 'markdown-pages',
  async transform(text, id) {
    if (!id.endsWith('.md')) return undefined;
    const imports: string[] = [];
    const pieces: string[] = [];
    // Every second part is a picture's path. Importing it makes it one of the page's own assets.
    for (const [at, part] of htmlOf(text, id).split(IMAGE_SOURCE).entries()) {
      const picture = at % 2 === 1 ? await this.resolve(`./${part}`, id) : undefined;
      // Not an error, since it takes a built studio to make a screenshot.
      if (picture === null) this.warn(`There is no picture ${part}.`);
      if (picture) imports.push(`import picture${at} from ${JSON.stringify(picture.id)};`);
      pieces.push(picture ? `picture${at}` : JSON.stringify(part));
    }
    return { code: `${imports.join('')}\nexport default ${pieces.join(' + ')};`, map: null, moduleType: 'js' };
  },
};
