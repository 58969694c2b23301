// Finds a file's delimiter and header while no column is known. The reader's own detection starts from known columns.

import type { InferenceNote } from '../../../model/inference.ts';
import { showValue } from '../../../model/values/row-error.ts';
import { candidateOf, SAMPLE_RECORDS, startOf } from '../../csv/layout/candidates.ts';
import type { GivenFormat } from '../../csv/csv-settings.ts';
import { tooManyFields } from '../../csv/layout/find-header.ts';
import { footerStart } from '../../csv/layout/physical-lines.ts';
import { MAX_FIELDS, type RecordScanner } from '../../csv/read/record-scanner.ts';
import { fileError, type NamedFile } from '../../files/file-error.ts';
import type { Taken } from '../../files/take-bytes.ts';
import { guessHeader, isValue, MOST_TITLES, type Fields } from './guess-header.ts';

export interface CsvShape {
  /** Undefined in a file of one column. */
  readonly delimiter: string | undefined;
  readonly width: number;
  readonly header: Fields | undefined;
  readonly skipLines?: number;
  /** The first records, titles and header included. */
  readonly records: readonly Fields[];
  readonly notes: readonly InferenceNote[];
}

interface Reading {
  readonly delimiter: string;
  readonly records: readonly Fields[];
  /** The commonest number of fields above one, and how many records have it. */
  readonly width: number;
  readonly agreeing: number;
}

/** Commas come last of the usual ones, since values hold them most often. */
const USUAL_DELIMITERS = ['\t', ';', '|', ','];
const RARE_DELIMITERS = ['\x01', '\x1f', '^', '~'];
const MARKUP = /^\s*(\{\s*("|$)|\[\s*([{[]|$)|<[?!]?[a-z][^>]*>)/i;

export function findShape(file: NamedFile, head: Taken, given: GivenFormat): CsvShape {
  const start = startOf(head, given);
  const read = (delimiter: string): Reading => {
    const bytes = head.bytes.subarray(0, footerStart(head.bytes, given.footerLines, { ...start, delimiter }));
    return readingOf(file, delimiter, candidateOf({ ...head, bytes }, start, given, delimiter).scanner);
  };
  const readings = (start.delimiter ? [start.delimiter] : [...USUAL_DELIMITERS, ...RARE_DELIMITERS]).map(read);
  const [best, second] = readings.filter(isTable).sort((a, b) => b.agreeing - a.agreeing);
  const { records, width } = best ?? { ...read(''), width: 1 };
  if (records.length === 0) throw fileError(file, whyNoRecords(head, given));
  // Exports of fixed-width fields may leave NULs after a value, but not amid it.
  if (records.some(({ texts }) => texts.some((text) => /\0[^\0 ]/.test(text) || text.startsWith('\0')))) {
    throw fileError(file, 'is a binary file, not text.');
  }
  if (MARKUP.test(head.bytes.toString('utf8', 0, 200).split('\n')[0] ?? '')) {
    throw fileError(file, 'looks like JSON, XML or HTML. Use the reader of that format.');
  }

  const { header, skipLines, notes } = guessHeader(records, width, given.header);
  if (best && best.agreeing === second?.agreeing) {
    const both = `${showValue(best.delimiter)}, but ${showValue(second.delimiter)} would fit too`;
    notes.push({ kind: 'doubt', message: `The delimiter is taken to be ${both}. If it is that, set "delimiter".` });
  }
  return { delimiter: best?.delimiter, width: header?.texts.length ?? width, header, skipLines, records, notes };
}

function whyNoRecords(head: Taken, { skipLines, footerLines, comment }: GivenFormat): string {
  if (head.bytes.toString().trim() === '') return 'is empty.';
  const skipsSome = Boolean(skipLines) || Boolean(footerLines) || comment !== undefined;
  return skipsSome
    ? 'has nothing but the lines that are set to be skipped.'
    : 'has a first line or a quote that never ends.';
}

function readingOf(file: NamedFile, delimiter: string, scanner: RecordScanner): Reading {
  const records: Fields[] = [];
  const widths = new Map<number, number>();
  while (records.length < SAMPLE_RECORDS && scanner.next()) {
    if (scanner.count > MAX_FIELDS) throw tooManyFields(file, scanner.line);
    const texts = scanner.fieldTexts();
    if (texts.every((text) => text.trim() === '')) continue;
    const isSound = scanner.strayQuote < 0;
    records.push({ line: scanner.line, texts, isSound });
    if (isSound && texts.length > 1) widths.set(texts.length, (widths.get(texts.length) ?? 0) + 1);
  }
  const [[width, agreeing] = [1, 0]] = [...widths].sort(([, a], [, b]) => b - a);
  return { delimiter, records, width, agreeing };
}

/** In a file of one column, a value may hold a comma. */
function isTable({ delimiter, records, width, agreeing }: Reading): boolean {
  const first = records.findIndex(({ texts }) => texts.length > 1);
  const [title, ...others] = records.slice(first);
  if (title === undefined || first < 0 || first > MOST_TITLES) return false;
  if (first === 0) return others.length === 0 || others.some(({ texts }) => texts.length > 1);
  const header = records.find(({ texts }) => texts.length === width)?.texts ?? [];
  const isProse = delimiter === ',' && width === 2 && (header[1]?.startsWith(' ') ?? false);
  const isOneNumber = delimiter === ',' && isValue(header.join(','));
  return agreeing > 1 && agreeing * 3 > (records.length - first) * 2 && !isOneNumber && !isProse;
}
