// The types of columns whose values are text, in any format. It asks the readers' own spellings, and never picks one of
// two readings in silence: such a column stays text, and a note gives the settings for each reading.

import type { Answer, InferenceNote } from '../../model/inference.ts';
import type { Column } from '../../model/values/column.ts';
import { showValue } from '../../model/values/row-error.ts';
import { currencyOf } from '../text/amount-spelling.ts';
import { readBoolean } from '../text/boolean-spelling.ts';
import type { Choice } from '../text/convention.ts';
import { DATE_ORDER, readTime } from '../text/date-spelling.ts';
import { isUsualNullMarker } from '../text/null-markers.ts';
import { DECIMAL_MARK, readNonFinite } from '../text/number-spelling.ts';
import { datesIn, patternOf, shortYearPatterns, type Dates } from './date-types.ts';
import { codeSign, isNumberText, numberType } from './number-types.ts';

export interface TextColumn {
  readonly name: string;
  readonly from?: string;
  /** Null where the source has nothing. */
  readonly cells: readonly (string | null)[];
}

export interface TextHints {
  readonly isWhole: boolean;
  /** The user's own setting. */
  readonly decimalMark?: Choice;
  /** Whether the source comes from a place that groups thousands with points. */
  readonly mayGroupWithPoints: boolean;
  /** The user's own markers, which replace the usual ones. */
  readonly nullValues?: readonly string[];
}

/** A column's distinct texts, and the decimal marks under which they all are numbers. */
interface Texts {
  readonly name: string;
  readonly texts: readonly string[];
  readonly marks: readonly Choice[];
  /** The null markers among its cells, which `texts` leaves out. */
  readonly markers: readonly string[];
}

interface Finding extends Pick<Column, 'type' | 'format'> {
  readonly note?: Omit<InferenceNote, 'column'>;
}

const MARKS = ['.', ','] as const;
const CHOICES = [0, 1] as const;
const TEXT: Finding = { type: 'string' };
const TRUTH_WORD = /^(true|false|wahr|falsch|vrai|faux|verdader[oa]|falso)$/i;
/** This many other texts among numbers are likelier stand-ins for a missing one than a column of words. */
const MOST_STRAYS = 2;

export function inferTypes(sampled: readonly TextColumn[], hints: TextHints) {
  const all = sampled.map((column) => textsOf(column, hints));
  const mark = hints.decimalMark ?? shownMark(all, hints);
  const notes: InferenceNote[] = [];
  const columns = sampled.map(({ name, from, cells }, at): Column => {
    const texts = all[at] ?? textsOf({ name, cells }, hints);
    const { type, format, note } = findType(texts, mark, hints);
    if (note) notes.push({ ...note, column: name });
    if (type !== 'string') notes.push(...readingNotes(texts));
    // An answer to a doubt gives the column a type, in which the markers are null.
    const hasMarkers = texts.markers.length > 0 && (type !== 'string' || Boolean(note?.answers?.length));
    const nullable =
      hasMarkers || cells.length === 0 || cells.some((cell) => cell === null || (type !== 'string' && !cell.trim()));
    return { name, type, ...(nullable && { nullable }), ...(format && { format }), ...(from && { from }) };
  });
  // A reader finds a decimal point by itself, unless other values speak against it.
  const isContested = all.some(({ marks }) => marks.length === 1 && marks[0] !== mark) || all.some(doubtfulNumber);
  return { columns, notes, decimalMark: mark === 1 || (mark === 0 && isContested) ? MARKS[mark] : undefined };
}

/** What a typed column's reader will drop. */
function readingNotes({ name, texts, marks, markers }: Texts): InferenceNote[] {
  const currency = marks.length > 0 ? texts.map(currencyOf).find(Boolean) : undefined;
  return [
    markers.length > 0 && `In \`${name}\`, ${markers.map(showValue).join(' and ')} will be read as null.`,
    currency !== undefined && `\`${name}\` is read as numbers, without its ${currency}.`,
  ].flatMap((message) => (message ? { kind: 'remark', column: name, message } : []));
}

function textsOf({ name, cells }: TextColumn, { nullValues }: TextHints): Texts {
  const filled = [...new Set(cells.map((cell) => cell?.trim() ?? ''))].filter((text) => text !== '');
  const isMarker = (text: string) => nullValues?.includes(text) ?? isUsualNullMarker(text);
  // Among numbers, NaN is one too.
  const isValue = (text: string) =>
    !isMarker(text) || (!nullValues && readNonFinite(text) !== undefined && filled.some(isNumberText));
  const texts = filled.filter(isValue);
  const markers = filled.filter((text) => !isValue(text));
  const reads = (mark: Choice) =>
    texts.every((text) => DECIMAL_MARK.read(text)[mark] !== undefined || readNonFinite(text) !== undefined);
  const marks = CHOICES.filter(reads);
  return { name, texts, markers, marks: marks.length > 0 && texts.some(isNumberText) && !codeSign(texts) ? marks : [] };
}

function doubtfulNumber({ texts, marks }: Texts): string | undefined {
  return marks.length === 0 ? undefined : texts.find(hasTwoReadings);
}

function hasTwoReadings(text: string): boolean {
  if (!/[.,]\d{3}\D*$/.test(text)) return false;
  const [point, comma] = DECIMAL_MARK.read(text);
  return point !== undefined && comma !== undefined;
}

/** The mark that more columns can be read only with. */
function shownMark(all: readonly Texts[], { mayGroupWithPoints }: TextHints): Choice | undefined {
  const [points = 0, commas = 0] = CHOICES.map((mark) => all.filter(({ marks }) => marks.join() === `${mark}`).length);
  if (points + commas === 0) return undefined;
  return commas > points || (commas === points && mayGroupWithPoints) ? 1 : 0;
}

function findType(column: Texts, mark: Choice | undefined, hints: TextHints): Finding {
  const { name, texts, marks } = column;
  if (texts.length === 0) return TEXT;
  if (marks.length > 0) return asNumbers(column, mark, hints);
  const sign = texts.every(isNumberText) ? codeSign(texts) : undefined;
  if (sign) return remark(`\`${name}\` stays text: ${showValue(sign.text)} ${sign.reason}.`);
  if (areBooleans(texts)) return { type: 'boolean' };
  if (texts.every((text) => text.includes(':') && readTime(text) !== undefined)) return { type: 'time' };
  const dates = datesIn(texts);
  return dates ? asDates(column, dates) : asText(column, mark, hints);
}

function areBooleans(texts: readonly string[]): boolean {
  if (!texts.every((text) => text.length > 1 && readBoolean(text) !== undefined)) return false;
  // "NO" alone may be Norway.
  return texts.every((text) => TRUTH_WORD.test(text)) || new Set(texts.map(readBoolean)).size === 2;
}

function remark(message: string, answers?: readonly Answer[]): Finding {
  return { ...TEXT, note: { kind: 'remark', message, answers } };
}

function doubt(message: string, answers?: readonly Answer[]): Finding {
  return { ...TEXT, note: { kind: 'doubt', message, answers } };
}

function markAnswer(mark: Choice, type: string): Answer {
  return {
    label: mark === 0 ? 'Decimal point' : 'Decimal comma',
    column: { type },
    settings: { decimalMark: MARKS[mark] },
  };
}

function asNumbers(column: Texts, mark: Choice | undefined, { isWhole, mayGroupWithPoints }: TextHints): Finding {
  const { name, texts, marks } = column;
  const answers = marks.flatMap((choice): Answer[] => {
    const type = numberType(texts, choice, isWhole);
    return type === undefined ? [] : [markAnswer(choice, type)];
  });
  if (mark !== undefined && !marks.includes(mark)) {
    const [own, others] = [DECIMAL_MARK.choices[mark === 0 ? 1 : 0], DECIMAL_MARK.choices[mark]];
    return doubt(`\`${name}\` stays text: it has ${own}, but the file's other numbers have ${others}.`);
  }
  const type = numberType(texts, mark ?? 0, isWhole);
  if (type === undefined) return remark(`\`${name}\` stays text: it has too many digits for a number.`);
  const doubtful = mark === undefined ? doubtfulNumber(column) : undefined;
  if (doubtful !== undefined) {
    const readings = `${showValue(doubtful)} could be ${DECIMAL_MARK.read(doubtful).join(' or ')}`;
    const advice = DECIMAL_MARK.advice(doubtful);
    if (mayGroupWithPoints || texts.some((text) => hasTwoReadings(text) && !DECIMAL_MARK.hasDefault(text))) {
      return doubt(`\`${name}\` stays text: ${readings}. ${advice} Then give it a number type.`, answers);
    }
    return { ...doubt(`\`${name}\` is read with a decimal point, but ${readings}. ${advice}`, answers), type };
  }
  if (type !== 'int' || !texts.every((text) => /^(19|20)\d{6}$/.test(text)) || !datesIn(texts)) return { type };
  const asDate = { label: 'Read as dates', column: { type: 'date', format: 'yyyyMMdd' } };
  return { ...remark(`\`${name}\` is read as numbers, but could be dates in the format yyyyMMdd.`, [asDate]), type };
}

function asDates({ name, texts }: Texts, { type, orders, doubtful }: Dates): Finding {
  if (doubtful === undefined) return { type };
  const [order, other] = orders;
  if (order !== undefined && other === undefined) return patternOf(texts, order) ?? { type };
  const answers = orders.flatMap((choice): Answer[] => {
    const column = patternOf(texts, choice);
    return column ? [{ label: choice === 0 ? 'Day first' : 'Month first', column }] : [];
  });
  const readings = DATE_ORDER.read(doubtful).map((reading) => reading?.slice(0, 10));
  const could = `${showValue(doubtful)} could be ${readings.join(' or ')}`;
  return doubt(`\`${name}\` stays text: ${could}. ${DATE_ORDER.advice(doubtful)} Then make it a ${type}.`, answers);
}

/** Says why a column that nearly has a type has none. */
function asText({ name, texts }: Texts, mark: Choice | undefined, hints: TextHints): Finding {
  const [first = ''] = texts;
  const patterns = shortYearPatterns(texts);
  if (patterns.length > 0) {
    const formats = patterns.map(({ format }) => `"${format ?? ''}"`).join(' or ');
    return doubt(
      `\`${name}\` stays text: ${showValue(first)} has a year of two digits. To read dates, set its "format" to ${formats}.`,
      patterns.map((column) => ({ label: column.format ?? column.type, column })),
    );
  }
  if (texts.every((text) => /^\d{4}-\d\d-\d\d[T ].*\d ?([+-]\d\d(:?\d\d)?|Z)$/.test(text))) {
    return remark(`\`${name}\` stays text: it has time zones, which a timestamp cannot hold.`);
  }
  for (const [noun, isOne] of [
    ['number', isNumberText],
    ['date', isDateText],
  ] as const) {
    const strays = firstStrays(texts, isOne);
    if (strays.length === 0) return doubt(`\`${name}\` stays text: its ${noun}s are not all written one way.`);
    if (strays.length <= MOST_STRAYS && texts.length > strays.length * 3) {
      const others = textsOf({ name, cells: texts.filter(isOne) }, hints);
      const message = `\`${name}\` stays text: ${showValue(strays[0])} is not a ${noun}, though most of its values are.`;
      return remark(message, answersFor(others, `Read as ${noun}s`, mark, hints));
    }
  }
  return TEXT;
}

/** The ways to give a column the type that it would have without its strays, which a reader then rejects. */
function answersFor(
  others: Texts,
  label: string,
  mark: Choice | undefined,
  hints: TextHints,
): readonly Answer[] | undefined {
  const ownMark = mark ?? shownMark([others], hints);
  const { type, format, note } = findType(others, ownMark, hints);
  if (note?.kind === 'doubt') return note.answers;
  if (type === 'string') return undefined;
  return mark === undefined && ownMark === 1
    ? [markAnswer(ownMark, type)]
    : [{ label, column: { type, ...(format && { format }) } }];
}

export function isDateText(text: string): boolean {
  return DATE_ORDER.read(text).some((reading) => reading !== undefined);
}

function firstStrays(texts: readonly string[], fits: (text: string) => boolean): string[] {
  const strays: string[] = [];
  for (const text of texts) if (!fits(text) && strays.push(text) > MOST_STRAYS) break;
  return strays;
}
