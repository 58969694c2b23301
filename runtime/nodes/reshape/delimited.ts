// Pieces of text between delimiters. Whatever is written here is cut back into the same pieces.

import { typeOf, type Column, type Value } from '../../../model/values/column.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { formatValue } from '../../../model/values/text-form.ts';
import { UnwritableValue } from '../../records/record-writer.ts';

interface Delimiting {
  readonly delimiter: string;
  /** Inside quotes it is written twice. */
  readonly quote?: string;
}

/** Null where nothing stands. Empty text is a piece only in quotes. */
export type Piece = string | null;

/** The last of `most` pieces has all the rest of the text. */
export type PieceCutter = (text: string, most: number) => Piece[];

const bare = (text: string, trim: boolean): Piece => (trim ? text.trim() : text) || null;

export function delimiterCutter({ delimiter, quote }: Delimiting, trim: boolean): PieceCutter {
  function afterSpaces(text: string, at: number): number {
    while (trim && /\s/.test(text.charAt(at)) && !text.startsWith(delimiter, at)) at++;
    return at;
  }

  return (text, most) => {
    const pieces: Piece[] = [];
    for (let at = 0; at <= text.length; at += delimiter.length) {
      const isLast = pieces.length === most - 1;
      const quoted = quote === undefined ? undefined : readQuoted(text, afterSpaces(text, at), quote);
      if (quoted) {
        const end = afterSpaces(text, quoted.end);
        if (end < text.length && !text.startsWith(delimiter, end))
          throw new RowError(`${showValue(text.slice(at))} goes on after its closing quote`);
        if (end === text.length || !isLast) {
          pieces.push(quoted.piece);
          at = end;
          continue;
        }
      }
      const next = isLast ? -1 : text.indexOf(delimiter, at);
      const end = next < 0 ? text.length : next;
      pieces.push(bare(text.slice(at, end), trim));
      at = end;
    }
    return pieces;
  };
}

/** Undefined if no quote opens at `start`. */
function readQuoted(text: string, start: number, quote: string): { piece: string; end: number } | undefined {
  if (!text.startsWith(quote, start)) return undefined;
  let piece = '';
  for (let at = start + quote.length; ; at += quote.length) {
    const close = text.indexOf(quote, at);
    if (close < 0) throw new RowError(`${showValue(text.slice(start))} has no closing quote`);
    piece += text.slice(at, close);
    at = close + quote.length;
    if (!text.startsWith(quote, at)) return { piece, end: at };
    piece += quote;
  }
}

/** As `String.split`, but the groups of the delimiter are no pieces. It must have the flag g. */
export function regexDelimiterCutter(delimiter: RegExp, trim: boolean): PieceCutter {
  return (text, most) => {
    const pieces: Piece[] = [];
    let at = 0;
    for (const { 0: matched, index } of text.matchAll(delimiter)) {
      if (pieces.length === most - 1) break;
      if (matched === '' && (index === at || index === text.length)) continue;
      pieces.push(bare(text.slice(at, index), trim));
      at = index + matched.length;
    }
    pieces.push(bare(text.slice(at), trim));
    return pieces;
  };
}

/** The writer throws an UnwritableValue for a value that needs quotes, if there are none. */
export function pieceWriter(column: Column, { delimiter, quote }: Delimiting): (value: Value) => string {
  const type = typeOf(column);

  function whyQuoted(text: string): string | undefined {
    if (text === '') return column.nullable ? 'is empty, and could not be told from null' : undefined;
    if (text.includes(delimiter)) return `holds the delimiter ${showValue(delimiter)}`;
    // As a| does before ||.
    if (delimiter.length > 1 && (text + delimiter).indexOf(delimiter) < text.length)
      return `ends with a part of the delimiter ${showValue(delimiter)}`;
    return undefined;
  }

  return (value) => {
    if (value === null) return '';
    const text = formatValue(value, type);
    const why = whyQuoted(text);
    if (quote !== undefined)
      return why === undefined && !text.includes(quote) ? text : quote + text.split(quote).join(quote + quote) + quote;
    if (why === undefined) return text;
    throw new UnwritableValue(column.name, `${showValue(text)} ${why}. Set "quote"`);
  };
}
