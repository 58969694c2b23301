import { NoTalendJob } from './read-item.ts';

/** An XML file's text, by its byte order mark or the encoding that it declares. */
export function decodeXml(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 200));
  const declared = /^\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)/.exec(start)?.[1];
  const encoding = start.startsWith('\xff\xfe') ? 'utf-16le' : start.startsWith('\xfe\xff') ? 'utf-16be' : declared;
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Without `stream`, Node 20 takes windows-1252 for Latin-1.
    return decoder.decode(bytes, { stream: true });
  } catch {
    throw new NoTalendJob(`It cannot be read as ${encoding ?? 'UTF-8'} text. Copy or export it again.`);
  }
}
