import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../support/scratch-folder.ts';
import { followPage } from './follow-page.ts';
import { parsePage, readPages } from './pages.ts';

const scratch = scratchFolder();
const pages = readPages('README.md', 'docs/**/*.md').filter(({ blocks }) => blocks.length > 0);

for (const page of pages)
  it(`${page.file} shows what really happens`, () => followPage(page, path.join(scratch, page.file)), 120_000);

describe('a page fails', () => {
  const follow = (fence: string, text: string) =>
    followPage(parsePage('page.md', `\`\`\`${fence}\n${text}\n\`\`\``), path.join(scratch, 'faulty'));

  it.each([
    ['a block that nothing checks', 'text', 'words', 'Nothing checks this block'],
    ['a skip with no reason', 'sh skip', 'ls', 'gives its reason'],
    ['a misspelt mark', 'sh exits=1', 'node -v', 'ArrayContaining'],
    ['a command that needs a shell', 'sh', 'node -v | head', 'needs a shell'],
    ['other output', 'console', '$ node -p 1+1\n3', 'node -p 1+1'],
    ['another exit code', 'sh exit=1', 'node -v', 'to be 1'],
    ['a setting that does not exist', 'json', '{ "component": "filter", "when": "true" }', 'to deeply equal []'],
    ['an expression that does not check', 'ts columns="qty int?"', 'row.qty + 1', 'to deeply equal []'],
  ])('for %s', async (_fault, fence, text, message) => {
    await expect(follow(fence, text)).rejects.toThrow(message);
  });
});
