import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readText } from '../../../runtime/files/read-text.ts';

/** Longer than the start of a file that is taken in one piece. */
const LINES = 'abc\n'.repeat(300);

async function decode(content: Buffer, chunkSize: number, encoding?: string): Promise<string> {
  async function* bytes() {
    for (let at = 0; at < content.length; at += chunkSize) yield content.subarray(at, at + chunkSize);
  }
  let text = '';
  for await (const chunk of readText({ node: 'load', name: 'in.csv', bytes }, { encoding })) text += chunk.toString();
  return text;
}

test.each([
  ['utf-8', '', 'Zoë 日 😀 \ufffd'],
  ['utf-8', '', '日'],
  ['utf-8', '\ufeff', 'Zoë'],
  ['utf-16le', '\ufeff', 'Zoë 😀'],
  ['utf-16be', '\ufeff', 'Zoë 😀'],
  ['utf-16le', '', 'Zoë 😀'],
  ['utf-16be', '', 'Zoë 😀'],
  ['utf-32le', '\ufeff', 'Zoë 😀'],
  ['windows-1252', '', 'Zoë, 5 €, “Größe”, l’été'],
  ['windows-1252', '', 'Spaß“ und Zoë'],
  ['windows-1252', '', '«\xa0été\xa0» é'],
])('detects %s, with mark %j, in %j, wherever it is cut', async (encoding, mark, text) => {
  for (const chunkSize of [1, 2, 3, 5, 4096]) {
    expect(await decode(iconv.encode(mark + LINES + text, encoding), chunkSize)).toBe(LINES + text);
  }
});

test.each([
  ['UTF-8, then Windows-1252', [Buffer.from(`é${LINES}`), Buffer.from('é,', 'latin1')]],
  ['Windows-1252, then UTF-8', [Buffer.from(`é${LINES}`, 'latin1'), Buffer.from('é,')]],
  ['a character cut short', [Buffer.from(`é${LINES}`), Buffer.of(0xe2, 0x82)]],
  ['Cyrillic', [iconv.encode(`${LINES}Москва`, 'windows-1251')]],
  ['DOS letters', [iconv.encode(`${LINES}Bär`, 'cp850')]],
  ['Mac letters', [iconv.encode(`${LINES}Müller`, 'macintosh')]],
])('asks for the encoding of %s, and names the line', async (_, pieces) => {
  await expect(decode(Buffer.concat(pieces), 512)).rejects.toThrow(/in\.csv, line 301: .* Set "encoding"/);
});

test('a given encoding is used, and checked', async () => {
  expect(await decode(iconv.encode(`${LINES}東京`, 'shift_jis'), 1, 'Shift_JIS')).toBe(`${LINES}東京`);
  await expect(decode(Buffer.from('é,', 'latin1'), 9, 'utf8')).rejects.toThrow('line 1: the text is not valid UTF-8');
  await expect(decode(Buffer.from('é,', 'latin1'), 9, 'ascii')).rejects.toThrow('is not valid ascii');
  await expect(decode(Buffer.from('a\0b'), 9, 'utf-16le')).rejects.toThrow('cut short');
  await expect(decode(Buffer.from('a'), 9, 'klingon')).rejects.toThrow('"klingon" is not a known encoding');
});
