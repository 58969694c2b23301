// Cuts text into records and fields at given marks. Unlike the scanner, it gives no meaning to anything else.

import { plainPattern } from '../../../model/values/plain-pattern.ts';

export interface LiteralMarks {
  /** With an empty one, a record is one field. */
  readonly delimiter?: string;
  /** Unless it is set to something other than LF, any of LF, CRLF and CR. It goes before a delimiter that it overlaps. */
  readonly recordEnd?: string;
  /** One character, or `none`. It counts only at the very start of a field. */
  readonly quote?: string;
  readonly escape?: 'doubled' | 'backslash';
}

export interface CutRecord {
  readonly text: string;
  readonly fields: readonly string[];
  /** Whether a field goes on after its closing quote. That part is not in `fields`. */
  readonly hasStrayText: boolean;
  /** Where the next record starts. */
  readonly next: number;
}

const SEQUENCES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  e: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

export class LiteralCutter {
  private readonly delimiter: string;
  private readonly quote: string | undefined;
  private readonly hasBackslashes: boolean;
  private readonly recordEnds: RegExp;
  private readonly fieldEnds: RegExp;
  /** A mark that starts within this many characters of the end may be part of a longer one. */
  private readonly margin: number;

  constructor({ delimiter = ',', recordEnd = '\n', quote = '"', escape }: LiteralMarks) {
    const ends = recordEnd === '\n' ? String.raw`\r\n?|\n` : plainPattern(recordEnd);
    this.delimiter = delimiter;
    this.quote = quote === 'none' ? undefined : quote;
    this.hasBackslashes = escape === 'backslash' && quote !== '\\';
    this.recordEnds = new RegExp(ends, 'g');
    this.fieldEnds = new RegExp(`(${ends})${delimiter && `|${plainPattern(delimiter)}`}`, 'g');
    this.margin = Math.max(2, recordEnd.length);
  }

  /** The record at `start`, if all of it is here. In the last text, only an unclosed quote leaves it undefined. */
  cut(text: string, start: number, isLast: boolean): CutRecord | undefined {
    this.recordEnds.lastIndex = start;
    const end = this.recordEnds.exec(text);
    if (!isLast && !this.isSure(end, text)) return undefined;
    const own = text.slice(start, end?.index);
    if (this.quote !== undefined && own.includes(this.quote)) return this.cutQuoted(text, start, this.quote, isLast);
    const fields = this.delimiter === '' ? [own] : own.split(this.delimiter);
    return { text: own, fields, hasStrayText: false, next: end ? this.recordEnds.lastIndex : text.length };
  }

  private isSure(mark: RegExpExecArray | null, text: string): boolean {
    return mark !== null && (mark.index + this.margin <= text.length || text[mark.index] === '\n');
  }

  private cutQuoted(text: string, start: number, quote: string, isLast: boolean): CutRecord | undefined {
    const fields: string[] = [];
    let hasStrayText = false;
    for (let at = start; ; at = this.fieldEnds.lastIndex) {
      const close = text[at] === quote ? this.closingQuote(text, at, quote) : undefined;
      if (close === -1) return undefined;
      this.fieldEnds.lastIndex = close === undefined ? at : close + 1;
      const mark = this.fieldEnds.exec(text);
      if (!isLast && !this.isSure(mark, text)) return undefined;
      const end = mark?.index ?? text.length;
      fields.push(close === undefined ? text.slice(at, end) : this.unescaped(text.slice(at + 1, close), quote));
      hasStrayText ||= close !== undefined && end > close + 1;
      if (mark === null || mark[1] !== undefined) {
        return { text: text.slice(start, end), fields, hasStrayText, next: end + (mark?.[0].length ?? 0) };
      }
    }
  }

  private closingQuote(text: string, open: number, quote: string): number {
    for (let at = open + 1; at < text.length; at++) {
      if (this.hasBackslashes ? text[at] === '\\' : text[at] === quote && text[at + 1] === quote) at++;
      else if (text[at] === quote) return at;
    }
    return -1;
  }

  private unescaped(text: string, quote: string): string {
    if (!this.hasBackslashes) return text.replaceAll(quote + quote, () => quote);
    return text.replace(/\\(.)/gs, (_all, escaped: string) => SEQUENCES[escaped] ?? escaped);
  }
}
