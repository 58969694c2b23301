// Works out, from the start of a file, how its records are written and where they begin.

import { nameInSource, typeOf, type Column } from '../../model/values/column.ts';
import { showValue } from '../../model/values/row-error.ts';
import { fileError, lineError, type NamedFile } from '../files/file-error.ts';
import type { Taken } from '../files/take-bytes.ts';
import { Convention, Doubt } from '../text/convention.ts';
import { DATE_ORDER } from '../text/date-spelling.ts';
import { DECIMAL_MARK } from '../text/number-spelling.ts';
import { spelledParser } from '../text/spelled-value.ts';
import type { CsvFormat } from './csv-settings.ts';
import { matchHeader, type HeaderMatch } from './header-match.ts';
import { RecordScanner, type Dialect } from './record-scanner.ts';

/** Plain data, and all that a thread needs to know to read a part of the file. */
export interface Layout extends Dialect {
  /** Whether a space follows each delimiter, as in `id, name`, and so is no part of the value. */
  readonly spaced: boolean;
  /** How many fields a record has. */
  readonly width: number;
  /** For each declared column, its field. */
  readonly fields: readonly number[];
  /** The byte and the line at which the records after the header start. */
  readonly offset: number;
  readonly line: number;
  readonly linesAboveHeader: number;
}

/** The header must end within this many bytes. */
export const HEAD_BYTES = 1024 * 1024;

const USUAL_DELIMITERS = [',', ';', '\t', '|'];
/** Only a header can vouch for these. */
const RARE_DELIMITERS = [':', '^', '~', '\x01', '\x1f', ' '];
const SAMPLE_RECORDS = 200;
const NAMES_SHOWN = 20;

interface Candidate {
  readonly delimiter: string;
  readonly scanner: RecordScanner;
}

export function detectLayout(file: NamedFile, head: Taken, format: CsvFormat): Layout {
  const crEndsLines = endsLinesWithCr(head.bytes);
  const [sepLine = '', announced] = /^sep=([^"\r\n])(?:\r*\n|\r|$)/iu.exec(head.bytes.toString('utf8', 0, 16)) ?? [];
  const offset = Buffer.byteLength(sepLine);
  const line = offset === 0 ? 1 : 2;
  const given = format.delimiter ?? announced;
  const candidates = (delimiters: readonly string[]) =>
    (given === undefined ? delimiters : [given]).map((delimiter) => {
      const scanner = new RecordScanner({ delimiter, crEndsLines }, line);
      scanner.feed(head.bytes.subarray(offset), head.last);
      return { delimiter, scanner };
    });

  if (format.header === false) {
    const delimiter = delimiterByShape(file, candidates(USUAL_DELIMITERS), format.columns);
    const fields = format.columns.map((_, field) => field);
    return { delimiter, crEndsLines, spaced: false, width: fields.length, fields, offset, line, linesAboveHeader: 0 };
  }
  const rare = format.columns.length > 1 ? RARE_DELIMITERS : [];
  const { delimiter, scanner, match } = findHeader(file, candidates([...USUAL_DELIMITERS, ...rare]), format.columns);
  return {
    // A header of one name shows no delimiter, so a comma in a value is part of that value.
    delimiter: scanner.count === 1 ? (given ?? '') : delimiter,
    crEndsLines,
    spaced: isSpaced(scanner, format.columns),
    width: scanner.count,
    fields: match.fields,
    offset: offset + scanner.offset,
    line: scanner.nextLine,
    linesAboveHeader: scanner.line - line,
  };
}

function isSpaced(header: RecordScanner, columns: readonly Column[]): boolean {
  const startsWithSpace = (name: string) => name.startsWith(' ');
  if (header.count === 1 || columns.map(nameInSource).some(startsWithSpace)) return false;
  return header.fieldTexts().every((name, field) => startsWithSpace(name) === field > 0);
}

/** The first line end outside quotes decides. Elsewhere, a CR alone is part of a value. */
function endsLinesWithCr(head: Buffer): boolean {
  for (const [text] of head.toString('latin1').matchAll(/(?<![^,;\t|"])"[^"]*"|\r{0,2}\n|\r/g)) {
    if (!text.startsWith('"')) return text === '\r';
  }
  return false;
}

/** Tries every delimiter on each record in turn, and leaves the winner's scanner on the header. */
function findHeader(file: NamedFile, candidates: Candidate[], columns: readonly Column[]) {
  const declared = columns.map(nameInSource);
  let nearest: Miss | undefined;
  for (let live = candidates; live.length > 0;) {
    live = live.filter(({ scanner }) => scanner.next());
    let found: (Candidate & { match: HeaderMatch }) | undefined;
    for (const candidate of live) {
      const { scanner } = candidate;
      if (scanner.isEmpty() || (scanner.count < declared.length && scanner.line > SAMPLE_RECORDS)) continue;
      const names = scanner.fieldTexts();
      const match = matchHeader(declared, names);
      const miss = { line: scanner.line, names, missing: match.missing, delimiter: candidate.delimiter };
      if (match.missing.length === 0 && scanner.strayQuote < 0) {
        if (scanner.count > (found?.scanner.count ?? 0)) found = { ...candidate, match };
      } else if (match.missing.length > 0 && (nearest === undefined || isNearer(miss, nearest))) nearest = miss;
    }
    if (found?.match.repeated !== undefined) {
      const repeated = showValue(found.match.repeated);
      const advice = 'Declare a column "from" that name for each of them, in order, or rename all but one in the file.';
      throw lineError(file, found.scanner.line, `the header has ${repeated} more than once. ${advice}`);
    }
    if (found) return found;
  }
  throw fileError(file, whyNoHeader(nearest, declared.length, candidates));
}

interface Miss {
  readonly line: number;
  readonly delimiter: string;
  readonly names: readonly string[];
  readonly missing: readonly string[];
}

function isNearer(a: Miss, b: Miss): boolean {
  if (a.missing.length !== b.missing.length) return a.missing.length < b.missing.length;
  return a.line === b.line && USUAL_DELIMITERS.includes(a.delimiter) && a.names.length > b.names.length;
}

function whyNoHeader(nearest: Miss | undefined, declared: number, candidates: readonly Candidate[]): string {
  if (nearest === undefined) {
    const isEmpty = candidates.every(({ scanner }) => scanner.rest().length === 0 && scanner.strayQuote < 0);
    return isEmpty ? 'is empty: it has no header.' : 'has no header: its first line has a stray quote, or never ends.';
  }
  const { line, names, missing } = nearest;
  if (names.some((name) => name.includes('\0'))) return 'is a binary file, not text.';
  const list = (all: readonly string[]) =>
    all.slice(0, NAMES_SHOWN).map(showValue).join(', ') + (all.length > NAMES_SHOWN ? ', …' : '');
  const twin = missing.find((name, at) => missing.indexOf(name) < at);
  if (twin !== undefined) {
    const count = missing.filter((name) => name === twin).length;
    return `does not have ${showValue(twin)} ${count} times, though ${count} columns come from that name. Line ${line} has ${list(names)}.`;
  }
  const advice =
    missing.length < declared
      ? 'Correct the name, or remove the column from "columns".'
      : 'Check the names and "delimiter", or set "header" to false if the file has none.';
  return `has no column${missing.length > 1 ? 's' : ''} ${list(missing)}. Line ${line} has ${list(names)}. ${advice}`;
}

/** Without a header: the delimiter that gives the most records the declared number of fields, and then their types. */
function delimiterByShape(file: NamedFile, candidates: Candidate[], columns: readonly Column[]): string {
  if (candidates.length === 1 || columns.length === 1) return candidates[0]?.delimiter ?? ',';
  const scored = candidates.map(({ delimiter, scanner }) => {
    let [split, shaped, typed] = [0, 0, 0];
    for (let seen = 0; seen < SAMPLE_RECORDS && scanner.next(); seen++) {
      if (scanner.count > 1) split++;
      if (scanner.count !== columns.length || scanner.strayQuote >= 0) continue;
      shaped++;
      if (columns.every((column, field) => canHold(column, scanner.fieldText(field)))) typed++;
    }
    return { delimiter, split, shaped, typed };
  });
  const [best, second] = scored.sort((a, b) => b.typed - a.typed || b.shaped - a.shaped || b.split - a.split);
  if (best && second && best.shaped > 0 && best.shaped === second.shaped && best.typed === second.typed) {
    const both = `${showValue(best.delimiter)} or by ${showValue(second.delimiter)}`;
    throw fileError(file, `could be delimited by ${both}. Set "delimiter".`);
  }
  return best?.delimiter ?? ',';
}

function canHold(column: Column, text: string): boolean {
  if (typeOf(column).kind === 'string') return true;
  try {
    spelledParser(column, { decimalMark: new Convention(DECIMAL_MARK), dateOrder: new Convention(DATE_ORDER) })(text);
    return true;
  } catch (error) {
    return error instanceof Doubt;
  }
}
