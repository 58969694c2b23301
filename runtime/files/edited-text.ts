// Small files that people edit: context files and watermarks.

import { messageOf } from '../../model/values/error-message.ts';
import { byteOrderMark } from './file-signature.ts';

/** Windows PowerShell and Notepad may save as UTF-16, and then mark the file so. */
export function editedText(bytes: Uint8Array): string {
  const { encoding = 'utf-8' } = byteOrderMark(Buffer.from(bytes)) ?? {};
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error('it is not UTF-8 text. Save it as UTF-8');
  }
}

/** The members of a JSON object, with each number as its text. No message shows the JSON, which may hold a secret. */
export function jsonMembers(json: string): Map<string, unknown> {
  // JSON.parse would round the long numbers.
  const quoted = json.replace(/"(?:\\.|[^"\\])*"|(-?\d[\d.eE+-]*)/g, (token, number?: string) =>
    number ? `"${number}"` : token,
  );
  try {
    const parsed: unknown = JSON.parse(quoted);
    return new Map(Object.entries(parsed ?? {}));
  } catch (error) {
    const position = / at position (\d+)/.exec(messageOf(error))?.[1];
    const place = position === undefined ? '' : ` at line ${quoted.slice(0, Number(position)).split('\n').length}`;
    throw new Error(json.trim() === '' ? 'it is empty' : `it is not valid JSON${place}`, { cause: error });
  }
}
