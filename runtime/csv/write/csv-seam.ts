// Where appended records meet a file that a person, another program or an earlier version of the job has written.

import { showValue } from '../../../model/values/row-error.ts';
import type { Seam } from '../../files/write/seam.ts';
import type { TextEncoder } from '../../files/write/text-encoder.ts';
import type { Style } from './record-formatter.ts';

/** `names` are those of the header, if there is to be one. UTF-8 has no `encoder`. */
export function csvSeam(names: readonly string[], style: Style, encoder?: TextEncoder): Seam {
  const { delimiter, quote = '"', recordEnd = style.lineEnd === 'crlf' ? '\r\n' : '\n' } = style;
  const bytesOf = (text: string) => Buffer.from(encoder?.anew().encode(Buffer.from(text)) ?? Buffer.from(text));
  const fieldsOf = (line: string) => line.split(delimiter).map((field) => field.replaceAll(quote, '').trim());
  return {
    faultOf(start) {
      const [line = ''] = (encoder?.decode(start) ?? Buffer.from(start).toString()).split(/[\r\n]/, 1);
      const [header = ''] = recordEnd === '' ? [line] : line.split(recordEnd, 1);
      return names.length === 0 ? undefined : movedColumn(fieldsOf(header), fieldsOf(names.join(delimiter)));
    },
    closing(end) {
      const last = Buffer.from(end);
      const endsWith = (mark: Buffer) => last.subarray(Math.max(last.length - mark.length, 0)).equals(mark);
      const isClosed = [recordEnd, '\n', '\r'].map(bytesOf).some(endsWith) || last.equals(bytesOf('\ufeff'));
      return isClosed ? undefined : bytesOf(recordEnd);
    },
  };
}

/** A name that the file lacks may be a new name for the same column, and so is no fault. */
function movedColumn(there: readonly string[], own: readonly string[]): string | undefined {
  const known = there.map((name) => name.toLowerCase());
  for (const [at, name] of own.entries()) {
    const found = known.indexOf(name.toLowerCase());
    if (found < 0 || known[at] === known[found]) continue;
    const advice = 'Put their columns in its order, or name another file.';
    return `has ${showValue(name)} as column ${found + 1}, but the rows to append have it as column ${at + 1}. ${advice}`;
  }
  return undefined;
}
