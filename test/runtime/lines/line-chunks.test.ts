import fc from 'fast-check';
import { expect, it } from 'vitest';
import { lineChunks, splitLines, type LineSettings } from '../../../runtime/lines/line-chunks.ts';
import { ROUNDS } from '../../support/rounds.ts';

async function* inPieces(pieces: Iterable<Buffer>) {
  yield* pieces;
}
const fileOf = (...pieces: Buffer[]) => ({ node: 'load', name: 'in.txt', bytes: () => inPieces(pieces) });

async function textsOf(chunks: AsyncIterable<{ text: string }[]>): Promise<string[]> {
  const texts: string[] = [];
  for await (const lines of chunks) texts.push(...lines.map(({ text }) => text));
  return texts;
}

it.each<[string, LineSettings, string[]]>([
  ['', {}, []],
  ['\n', {}, ['']],
  ['a\r\nb\nc', {}, ['a', 'b', 'c']],
  ['a\rb\r\nc\n\rd\r', {}, ['a', 'b', 'c', '', 'd']],
  ['a\nb\rc\n', {}, ['a', 'b\rc']],
  ['\ufeff a \r\n\x1a', {}, [' a ']],
  ['title\n\na\n\nb\ntotal\n\n \n', { skipLines: 2, footerLines: 1 }, ['a', '', 'b']],
  ['a\n', { footerLines: 2 }, []],
])('%j with %j has the lines %j', async (text, settings, lines) => {
  expect(await textsOf(lineChunks(fileOf(Buffer.from(text)), settings))).toEqual(lines);
});

it('gives back any lines, wherever the input is cut', async () => {
  const line = fc.string({ unit: fc.constantFrom('a', ' ', 'é', '😀', '\t', '"'), maxLength: 4 });
  const property = fc.asyncProperty(
    fc.array(line, { maxLength: 5 }),
    fc.constantFrom('\n', '\r\n', '\r', '\r\r\n'),
    async (lines, end) => {
      const bytes = Buffer.from(lines.map((text) => text + end).join(''));
      for (let at = 0; at <= bytes.length; at++) {
        expect(await textsOf(splitLines(fileOf(), inPieces([bytes.subarray(0, at), bytes.subarray(at)])))).toEqual(
          lines,
        );
      }
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 100 * ROUNDS });
});

it('refuses a line that never ends', async () => {
  const piece = Buffer.alloc(1 << 20, 'a');
  function* endless() {
    yield Buffer.from('first\n');
    for (;;) yield piece;
  }
  await expect(textsOf(splitLines(fileOf(), inPieces(endless())))).rejects.toThrow('line 2: it is longer than 64 MiB');
});
