// Java's charsets, which replace what they cannot read or write.

import { RowError, showValue } from '../../../model/values/row-error.ts';
import { cached } from '../arguments.ts';

type Decoder = (bytes: Uint8Array) => string;

const decoders = new Map<string, Decoder>();
const tables = new Map<string, Map<string, readonly number[]>>();

const latin: Decoder = (bytes) => Buffer.from(bytes).toString('latin1');

function decoderOf(charset: string): Decoder {
  // To TextDecoder, these two names mean windows-1252.
  if (/^(iso.?8859.1|latin1)$/i.test(charset)) return latin;
  if (/^(us-)?ascii$/i.test(charset)) return (bytes) => latin(bytes).replace(/\P{ASCII}/gu, '\ufffd');
  if (/^utf-?16$/i.test(charset))
    return (bytes) => new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-16be').decode(bytes);
  try {
    const decoder = new TextDecoder(charset.replace(/^iso.?8859./i, 'iso-8859-'), { ignoreBOM: true });
    // Unless it streams, some versions of Node take windows-1252 for Latin-1.
    return (bytes) => decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    throw new RowError(`the charset ${showValue(charset)} is not known for bytes`);
  }
}

export function decode(bytes: Uint8Array, charset: string): string {
  return cached(decoders, charset, decoderOf)(bytes);
}

/** The characters of one or two bytes. */
function tableOf(charset: string): Map<string, readonly number[]> {
  const table = new Map<string, readonly number[]>();
  function add(...bytes: number[]): boolean {
    const text = decode(Uint8Array.from(bytes), charset);
    const isCharacter = text.length === 1 && text !== '\ufffd';
    if (isCharacter && !table.has(text)) table.set(text, bytes);
    return isCharacter;
  }
  const all = Array.from({ length: 256 }, (_unused, byte) => byte);
  for (const lead of all.filter((byte) => !add(byte))) for (const trail of all) add(lead, trail);
  return table;
}

export function encode(text: string, charset: string): Uint8Array {
  if (/^utf-?8$/i.test(charset)) return new TextEncoder().encode(text);
  if (/^utf-?16$/i.test(charset)) return encode(text && `\ufeff${text}`, 'UTF-16BE');
  if (/^utf-?16le$/i.test(charset)) return Uint8Array.from(Buffer.from(text, 'utf16le'));
  if (/^utf-?16be$/i.test(charset)) return Uint8Array.from(Buffer.from(text, 'utf16le').swap16());
  const table = cached(tables, charset, tableOf);
  function lacking(character: string): number {
    if (table.size <= 256) return '?'.charCodeAt(0);
    throw new RowError(`${showValue(character)} has no form of one or two bytes in ${charset}`);
  }
  return Uint8Array.from(Array.from(text).flatMap((character) => table.get(character) ?? lacking(character)));
}
