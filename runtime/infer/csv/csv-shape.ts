// Finds a file's delimiter and header while no column is known. The reader's own detection starts from known columns.

import type { InferenceNote } from '../../../model/inference.ts';
import { showValue } from '../../../model/values/row-error.ts';
import { detectLayout } from '../../csv/layout.ts';
import { RecordScanner } from '../../csv/record-scanner.ts';
import { fileError, type NamedFile } from '../../files/file-error.ts';
import type { Taken } from '../../files/take-bytes.ts';
import { readTime } from '../../text/date-spelling.ts';
import { isDateText } from '../column-types.ts';
import { isNumberText } from '../number-types.ts';

export interface CsvShape {
  /** Undefined in a file of one column. */
  readonly delimiter: string | undefined;
  readonly width: number;
  readonly header: Fields | undefined;
  readonly notes: readonly InferenceNote[];
}

interface Fields {
  readonly line: number;
  readonly texts: readonly string[];
  readonly isSound: boolean;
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
const RECORDS = 200;
const MOST_TITLES = 30;

export function findShape(file: NamedFile, head: Taken, given: { delimiter?: string; header?: boolean }): CsvShape {
  // For one column without a header, the reader's detection looks only at line ends and at a `sep=` line.
  const start = detectLayout(file, head, { columns: [{ name: '', type: 'string' }], ...given, header: false });
  const read = (delimiter: string): Reading => {
    const scanner = new RecordScanner({ ...start, delimiter }, start.line);
    scanner.feed(head.bytes.subarray(start.offset), head.last);
    return readingOf(delimiter, scanner);
  };
  const isFixed = given.delimiter !== undefined || start.offset > 0;
  const readings = (isFixed ? [start.delimiter] : [...USUAL_DELIMITERS, ...RARE_DELIMITERS]).map(read);
  const [best, second] = readings.filter(isTable).sort((a, b) => b.agreeing - a.agreeing);
  const { records, width } = best ?? { ...read(''), width: 1 };
  if (records.length === 0) {
    throw fileError(
      file,
      head.bytes.toString().trim() === '' ? 'is empty.' : 'has a first line or a quote that never ends.',
    );
  }
  if (records.some(({ texts }) => texts.some((text) => text.includes('\0')))) {
    throw fileError(file, 'is a binary file, not text.');
  }
  if (
    /^\s*(\{\s*("|$)|\[\s*([{[]|$)|<[?!]?[a-z][^>]*>)/i.test(head.bytes.toString('utf8', 0, 200).split('\n')[0] ?? '')
  ) {
    throw fileError(file, 'looks like JSON, XML or HTML. This version reads delimited text, such as CSV.');
  }

  const { header, notes } = findHeader(records, width, given.header);
  if (best && best.agreeing === second?.agreeing) {
    const both = `${showValue(best.delimiter)}, but ${showValue(second.delimiter)} would fit too`;
    notes.push({ kind: 'doubt', message: `The delimiter is taken to be ${both}. If it is that, set "delimiter".` });
  }
  return { delimiter: best?.delimiter, width: header?.texts.length ?? width, header, notes };
}

function readingOf(delimiter: string, scanner: RecordScanner): Reading {
  const records: Fields[] = [];
  const widths = new Map<number, number>();
  while (records.length < RECORDS && scanner.next()) {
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
  const hasNames = header.some((text) => text !== '' && !isValue(text));
  return agreeing > 1 && agreeing * 3 > (records.length - first) * 2 && hasNames && !isProse;
}

function isValue(text: string): boolean {
  const trimmed = text.trim();
  if (/^(true|false)$/i.test(trimmed)) return true;
  return /\d/.test(trimmed) && (isNumberText(trimmed) || isDateText(trimmed) || readTime(trimmed) !== undefined);
}

const filledIn = ({ texts }: Fields) => texts.filter((text) => text.trim() !== '').length;

function findHeader(records: readonly Fields[], width: number, isWanted: boolean | undefined) {
  const notes: InferenceNote[] = [];
  if (isWanted === false) return { header: undefined, notes };
  const top = records.slice(0, MOST_TITLES + 2).filter(({ isSound }) => isSound);
  const isAllNames = ({ texts }: Fields) => !texts.some(isValue);
  // A spreadsheet pads its title, or a row of group names, to the table's width.
  const isTitle = (record: Fields, at: number) =>
    record.texts.slice(1).some((text) => text.trim() === '') &&
    top.slice(at + 1, at + 6).some((later) => isAllNames(later) && filledIn(later) >= filledIn(record) * 2);
  const at = Math.max(
    0,
    top.findIndex((record, index) => record.texts.length === width && !isTitle(record, index)),
  );
  const [above, first] = [top[at - 1], top[at]];
  if (first === undefined) return { header: undefined, notes };

  const below = records.filter(({ line, texts }) => line > first.line && texts.length === width);
  const verdict = judge(first, below);
  // The rows may all have a field more or less than their header.
  if (verdict === 'row' && above && isAllNames(above) && filledIn(above) * 2 > width) return { header: above, notes };
  if (isWanted || verdict === 'header') return { header: first, notes };
  const message =
    verdict === 'row'
      ? `Line ${first.line} looks like a row, so the columns are numbered. If it names them, set "header" to true.`
      : `Line ${first.line} is taken as the header. If it is a row, set "header" to false.`;
  notes.push({ kind: 'doubt', message });
  return { header: verdict === 'row' ? undefined : first, notes };
}

/** A header has a word above a column of numbers or dates. */
function judge({ texts }: Fields, below: readonly Fields[]): 'header' | 'likely header' | 'row' {
  const columnOf = (field: number) => below.map((record) => record.texts[field]?.trim() ?? '').filter(Boolean);
  const values = texts.filter(isValue);
  const words = texts.filter((text, field) => {
    const column = columnOf(field);
    return text.trim() !== '' && !isValue(text) && column.filter(isValue).length * 2 > column.length;
  });
  if (values.length === 0) return words.length > 0 ? 'header' : 'likely header';
  const arePeriods =
    values.length > 1 &&
    values.every((text, at) => /^(19|20)\d\d\b/.test(text.trim()) && text > (values[at - 1] ?? ''));
  const repeatsForm = texts.some(
    (text, field) =>
      isValue(text) && columnOf(field).filter((other) => /^(19|20)\d\d\b/.test(other)).length * 2 > below.length,
  );
  return words.length >= values.length || (arePeriods && !repeatsForm) ? 'likely header' : 'row';
}
