import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, it } from 'vitest';
import { appRoot } from '../../main/app-paths.ts';
import { readPages } from './pages.ts';

const pages = readPages('**/*.md');
const anchorsByFile = new Map(pages.map(({ file, anchors }) => [file, anchors]));

/** The file that a link on a page leads to, and its anchor. */
function targetOf(href: string, from: string): { file: string; anchor?: string } {
  const [file, anchor] = decodeURIComponent(href).split('#');
  return { file: file ? path.posix.join(path.posix.dirname(from), file) : from, anchor };
}

function resolves({ file, anchor }: ReturnType<typeof targetOf>): boolean {
  if (anchor === undefined) return existsSync(path.join(appRoot, file));
  return anchorsByFile.get(file)?.includes(anchor) ?? false;
}

const links = pages.flatMap(({ file: from, links: hrefs }) =>
  hrefs.filter((href) => !URL.canParse(href)).map((href) => ({ from, href, target: targetOf(href, from) })),
);

it('has no link to a file or a section that is not there', () => {
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(({ target }) => !resolves(target)).map(({ from, href }) => `${from}: ${href}`)).toEqual([]);
});

it('has no page or picture that nothing links to', () => {
  const linked = new Set(links.filter(({ from, target }) => from !== target.file).map(({ target }) => target.file));
  expect(globSync('docs/**', { cwd: appRoot }).filter((file) => !linked.has(file))).toEqual([]);
});

it('has every page and section that the studio opens', () => {
  const opened = globSync('renderer/**/*.{ts,tsx}', { cwd: appRoot, absolute: true })
    .flatMap((file) => [...readFileSync(file, 'utf8').matchAll(/openManual\('([^']+)'(?:, '([^']+)')?/g)])
    .map(([, page, anchor]) => ({ file: `docs/${page}`, anchor }));
  expect(opened).not.toEqual([]);
  expect(opened.filter((target) => !resolves(target))).toEqual([]);
});
