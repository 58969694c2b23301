// Turns UTF-8 into another encoding, and tells beforehand what that encoding lacks.

import { showValue } from '../../../model/values/row-error.ts';
import { JobError } from '../../run/job-error.ts';

export interface TextEncoder {
  /** The first character that would not read back as itself. */
  lacking(text: string): string | undefined;
  /** `utf8` holds whole characters. */
  encode(utf8: Uint8Array): Uint8Array;
  end(): Uint8Array;
  decode(bytes: Uint8Array): string;
  /** For another file. */
  anew(): TextEncoder;
}

/** With `replaces`, a character that the encoding lacks becomes a question mark. */
export async function textEncoder(node: string, encoding: string, replaces = false): Promise<TextEncoder> {
  const { default: iconv } = await import('iconv-lite');
  const shown = showValue(encoding);
  // iconv-lite also has these, which are not encodings of text.
  if (/^(base64|hex)$/i.test(encoding) || !iconv.encodingExists(encoding)) {
    throw new JobError(`${shown} is not a known encoding. Try "utf-8" or "windows-1252".`, { node });
  }
  const isUnicode = /^(utf|ucs)/i.test(encoding);
  const known = new Map<string, boolean>();
  function has(character: string): boolean {
    // A decoder gives U+FFFD for the codes that its encoding leaves unused.
    const answer =
      known.get(character) ??
      (character !== '\ufffd' && iconv.decode(iconv.encode(character, encoding), encoding) === character);
    known.set(character, answer);
    return answer;
  }
  const replaced = (text: string) =>
    replaces && !isUnicode ? text.replace(/[^\0-~]/gu, (character) => (has(character) ? character : '?')) : text;
  const anew = (encoder = iconv.getEncoder(encoding, { addBOM: false })): TextEncoder => ({
    lacking(text) {
      if (!isUnicode && !replaces) for (const character of text) if (!has(character)) return character;
      return undefined;
    },
    encode: (utf8) => encoder.write(replaced(Buffer.from(utf8.buffer, utf8.byteOffset, utf8.length).toString())),
    end: () => encoder.end() ?? new Uint8Array(),
    decode: (bytes) => iconv.decode(Buffer.from(bytes), encoding),
    anew: () => anew(),
  });
  return anew();
}
