// Which record names the columns, if any does.

import type { InferenceNote } from '../../../model/inference.ts';
import { looksLikeUnits } from '../../csv/layout/margins.ts';
import { readTime } from '../../text/date-spelling.ts';
import { isUsualNullMarker } from '../../text/null-markers.ts';
import { isDateText } from '../column-types.ts';
import { isNumberText } from '../number-types.ts';

export interface Fields {
  readonly line: number;
  readonly texts: readonly string[];
  readonly isSound: boolean;
}

interface Guess {
  readonly header: Fields | undefined;
  /** The titles above a table that has no header. */
  readonly skipLines?: number;
  readonly notes: InferenceNote[];
}

export const MOST_TITLES = 30;

export function isValue(text: string): boolean {
  const trimmed = text.trim();
  if (/^(true|false)$/i.test(trimmed)) return true;
  return /\d/.test(trimmed) && (isNumberText(trimmed) || isDateText(trimmed) || readTime(trimmed) !== undefined);
}

const filledIn = ({ texts }: Fields) => texts.filter((text) => text.trim() !== '').length;

export function guessHeader(records: readonly Fields[], width: number, isWanted: boolean | undefined): Guess {
  const notes: InferenceNote[] = [];
  const top = records.slice(0, MOST_TITLES + 2).filter(({ isSound }) => isSound);
  const isAllNames = ({ texts }: Fields) => !texts.some(isValue);
  // A spreadsheet pads its title, or a row of group names, to the table's width.
  const isTitle = (record: Fields, at: number) =>
    record.texts.slice(1).some((text) => text.trim() === '') &&
    (top.slice(at + 1, at + 6).some((later) => isAllNames(later) && filledIn(later) >= filledIn(record) * 2) ||
      isFullHeader(top[at + 1], top.slice(at + 2)));
  const isFullHeader = (record: Fields | undefined, below: readonly Fields[]) =>
    record !== undefined &&
    filledIn(record) === width &&
    !looksLikeUnits(record.texts) &&
    !record.texts.some(isUsualNullMarker) &&
    judge(record, below) === 'header';
  const at = Math.max(
    0,
    top.findIndex((record, index) => record.texts.length === width && !isTitle(record, index)),
  );
  const [above, first] = [top[at - 1], top[at]];
  if (first === undefined) return { header: undefined, notes };
  // Only a line of one text is surely a title, and no row that lacks a field.
  const titles = records.filter(({ line }) => line < first.line);
  const hasTitles = titles.length > 0 && titles.every((title) => filledIn(title) === 1 && isAllNames(title));
  const headerless = { header: undefined, notes, skipLines: hasTitles ? first.line - 1 : undefined };
  if (isWanted === false) return headerless;

  const below = records.filter(({ line, texts }) => line > first.line && texts.length === width);
  const verdict = judge(first, below);
  // The rows may all have a field more or less than their header.
  const endsEmpty = ({ texts }: Fields) => texts.at(-1) === '';
  const lacksLast = above?.texts.length === width - 1 && width > 2 && [first, ...below].every(endsEmpty);
  if ((verdict === 'row' || lacksLast) && above && isAllNames(above) && filledIn(above) * 2 > width) {
    return { header: above, notes };
  }
  if (isWanted || verdict === 'header') return { header: first, notes };
  const message =
    verdict === 'row'
      ? `Line ${first.line} looks like a row, so the columns are numbered. If it names them, set "header" to true.`
      : `Line ${first.line} is taken as the header. If it is a row, set "header" to false.`;
  notes.push({ kind: 'doubt', message });
  return verdict === 'row' ? headerless : { header: first, notes };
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
