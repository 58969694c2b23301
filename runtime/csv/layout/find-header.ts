// Finds the record that holds the declared names, and with it the delimiter and the quote.

import { nameInSource, type Column } from '../../../model/values/column.ts';
import { showValue } from '../../../model/values/row-error.ts';
import { fileError, lineError, type NamedFile } from '../../files/file-error.ts';
import { listed, matchHeader, type HeaderMatch } from '../../records/header-match.ts';
import { MAX_FIELDS } from '../read/record-scanner.ts';
import { SAMPLE_RECORDS, USUAL_DELIMITERS, type Candidate } from './candidates.ts';

export function tooManyFields(file: NamedFile, line: number) {
  const fault = `this record has more than ${MAX_FIELDS} fields, which is the limit`;
  return lineError(file, line, `${fault}. Check "delimiter", and that the file has line ends.`);
}

/** Tries every delimiter on each record in turn, and leaves the winner's scanner on the header. */
export function findHeader(file: NamedFile, candidates: readonly Candidate[], columns: readonly Column[]) {
  const declared = columns.map(nameInSource);
  let nearest: Miss | undefined;
  for (let live = candidates; live.length > 0;) {
    live = live.filter(({ scanner }) => scanner.next());
    let found: (Candidate & { match: HeaderMatch }) | undefined;
    for (const candidate of live) {
      const { scanner } = candidate;
      if (scanner.isEmpty() || (scanner.count < declared.length && scanner.line > SAMPLE_RECORDS)) continue;
      if (scanner.count > MAX_FIELDS) throw tooManyFields(file, scanner.line);
      if (candidate.mustShowQuote && !scanner.hasQuotes()) continue;
      const names = scanner.fieldTexts();
      const match = matchHeader(declared, names);
      const miss = { line: scanner.line, names, missing: match.missing, delimiter: candidate.dialect.delimiter };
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
    return isEmpty
      ? 'is empty: it has no header.'
      : 'has no header: its first line has a stray quote, or does not end within 1 MiB.';
  }
  const { line, names, missing } = nearest;
  if (names.some((name) => name.includes('\0'))) return 'is a binary file, not text.';

  const twin = missing.find((name, at) => missing.indexOf(name) < at);
  if (twin !== undefined) {
    const count = missing.filter((name) => name === twin).length;
    return `does not have ${showValue(twin)} ${count} times, though ${count} columns come from that name. Line ${line} has ${listed(names)}.`;
  }
  const advice =
    missing.length < declared
      ? 'Correct the name, or remove the column from "columns".'
      : 'Check the names and "delimiter", or set "header" to false if the file has none.';
  return `has no column${missing.length > 1 ? 's' : ''} ${listed(missing)}. Line ${line} has ${listed(names)}. ${advice}`;
}
