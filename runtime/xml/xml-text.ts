// A document's text, in the encoding that it declares.

import { findSureUtf8 } from '../files/encoding-signs.ts';
import { fileError } from '../files/file-error.ts';
import { readText, type TextOptions } from '../files/read-text.ts';
import type { SourceFile } from '../files/source-file.ts';
import { headOf } from '../files/take-bytes.ts';

const DECLARATION_BYTES = 1024;
/** The records of one piece are alive together, and die young if it is small. */
const PIECE = 32 * 1024;
const WESTERN = /^(iso[-_]?8859-15?|latin-?1|windows-1252|cp1252)$/i;

export async function* xmlText(file: SourceFile, options: TextOptions): AsyncGenerator<string> {
  const declared = options.encoding === undefined ? await declaredEncoding(file) : undefined;
  const source = declared !== undefined && WESTERN.test(declared) ? refusingUtf8(file, declared) : file;
  let lead: string | undefined = '';
  for await (const bytes of readText(source, { ...options, encoding: options.encoding ?? declared })) {
    let text = bytes.toString();
    if (lead !== undefined) {
      lead += text;
      if (lead.length < DECLARATION_BYTES) continue;
      [text, lead] = [withDeclarationFirst(lead), undefined];
    }
    for (let at = 0; at < text.length; at += PIECE) yield text.slice(at, at + PIECE);
  }
  if (lead !== undefined) yield withDeclarationFirst(lead);
}

async function declaredEncoding(file: SourceFile): Promise<string | undefined> {
  const head = (await headOf(file, DECLARATION_BYTES)).toString('latin1', 0, DECLARATION_BYTES);
  const [, name] = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.-]+)["']/.exec(head) ?? [];
  // What has just been read byte by byte is not UTF-16, though programs that build XML in a string often say so.
  return name === undefined || /^(utf-?(16|32)|ucs|unicode)/i.test(name) ? undefined : name;
}

/** An editor that saves as UTF-8 leaves the declaration as it was, and every byte is valid in these encodings. */
function refusingUtf8(file: SourceFile, declared: string): SourceFile {
  return {
    ...file,
    async *bytes() {
      for await (const chunk of file.bytes()) {
        if (findSureUtf8(chunk) >= 0) {
          throw fileError(
            file,
            `declares ${declared}, but its text looks like UTF-8. Set "encoding" to the right one.`,
          );
        }
        yield chunk;
      }
    },
  };
}

/** Templates often leave blank lines above the declaration. Moving them below it keeps the line numbers. */
function withDeclarationFirst(text: string): string {
  return text.replace(/^([ \t\r\n]+)(<\?xml\s[^>]*>)/, '$2$1');
}
