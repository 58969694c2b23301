// How one column's fields become values: a quoted field may mean something else than a bare one.

import { typeOf, type Column, type Value } from '../../../model/values/column.ts';
import { nullMarkers } from '../../text/null-markers.ts';
import type { ByteParser } from '../../text/remembering.ts';
import type { Conventions } from '../../text/spelled-value.ts';
import { valueParser } from '../../text/value-parser.ts';
import type { CsvFormat } from '../csv-settings.ts';

type Parser = ByteParser<Value>;

export interface FieldParsers {
  readonly parse: Parser;
  readonly parseQuoted: Parser;
}

const SPACE = 0x20;

/** The usual null markers that it meets go into `markersMet`. */
export function fieldParsers(
  column: Column,
  conventions: Conventions,
  { nullValues, quotedNulls }: CsvFormat,
  markersMet: Set<string>,
): FieldParsers {
  const isNull = nullMarkers(column, nullValues);
  function isUsualNull(text: string): boolean {
    if (!isNull?.(text)) return false;
    if (!markersMet.has(text.trim())) conventions.decimalMark.precedents.set();
    markersMet.add(text.trim());
    return true;
  }
  const plain = valueParser(column, conventions, isNull && !nullValues ? isUsualNull : undefined);
  const parse = isNull && nullValues ? unlessMarker(nullValues, isNull, plain) : plain;
  if (quotedNulls && column.nullable) {
    return { parse, parseQuoted: (bytes, start, end) => (start === end ? null : parse(bytes, start, end)) };
  }
  // Quotes are how a writer tells the text "NULL" from null.
  return { parse, parseQuoted: typeOf(column).kind === 'string' ? plain : parse };
}

/** A marker such as -999 is a value too, so it is looked for first. Its first byte rules out most fields. */
function unlessMarker(markers: readonly string[], isNull: (text: string) => boolean, parse: Parser): Parser {
  const mayStart = new Uint8Array(256).map((_, byte) => Number(byte <= SPACE || byte > 0x7f));
  for (const marker of markers) mayStart[Buffer.from(marker)[0] ?? SPACE] = 1;
  return (bytes, start, end) =>
    mayStart[bytes[start] ?? 0] === 1 && isNull(bytes.toString('utf8', start, end)) ? null : parse(bytes, start, end);
}
