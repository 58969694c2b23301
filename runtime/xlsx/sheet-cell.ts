// What a stored cell means.

import { columnLetters } from '../../model/values/cell-range.ts';
import { shortened, showValue } from '../../model/values/row-error.ts';
import type { FaultyCell, TypedCell } from '../records/record.ts';
import { detached } from '../rows/text-slicer.ts';
import { unescapeCell } from './cell-escapes.ts';
import { GENERAL, type NumberFormat } from './number-formats.ts';
import { fromCalcSerial, fromIso, fromSerial, type Duration } from './serial-dates.ts';
import type { StoredCell } from './sheet-parser.ts';
import type { Workbook } from './workbook.ts';

/** A number that is no date. `text` is as the file has it. */
export interface PlainNumber {
  readonly kind: 'plain';
  readonly text: string;
  readonly number: number;
  readonly format: NumberFormat;
}

export type SheetValue = string | boolean | PlainNumber | Duration | TypedCell | FaultyCell;

export interface SheetCell {
  readonly column: number;
  readonly value: SheetValue;
  readonly formula: string | undefined;
}

export function isBlank({ value }: SheetCell): boolean {
  return typeof value === 'string' && value.trim() === '';
}

export function numberIn({ value }: SheetCell): number | undefined {
  return typeof value === 'object' && value.kind === 'plain' ? value.number : undefined;
}

/** What libraries that cannot calculate put in place of a formula's value. */
export function isZeroFormula({ formula, text }: StoredCell): boolean {
  return formula !== undefined && text === '0';
}

/** Undefined for a cell without a value. `isCalculated` says whether the sheet's formulas have real values. */
export function valueOf(cell: StoredCell, row: number, book: Workbook, isCalculated: boolean): SheetValue | undefined {
  const { type, text, formula } = cell;
  const isText = type === 'str' || type === 'inlineStr';
  if (text === undefined || (text === '' && !isText) || (!isCalculated && isZeroFormula(cell))) {
    if (formula === undefined) return undefined;
    const advice = 'Open the workbook in Excel and save it, which calculates it';
    return fault(cell, row, `=${formula}`, `has a formula with no saved value. ${advice}`);
  }
  if (isText) return detached(unescapeCell(text));
  if (type === 'e') return fault(cell, row, text, `has the error ${shortened(text)}`);
  return (
    typedValue(cell, text, book) ?? fault(cell, row, text, `is damaged: ${showValue(text)} is no value of its type`)
  );
}

function typedValue({ type, style }: StoredCell, text: string, book: Workbook): SheetValue | undefined {
  const format = book.formats[style] ?? GENERAL;
  const { kind } = format;
  switch (type) {
    case 'n': {
      const number = Number(text);
      if (!Number.isFinite(number) || !/^\s*[-+.\d][-+.\deE]*\s*$/.test(text)) return undefined;
      if (kind === 'number') return { kind: 'plain', text, number, format };
      return (book.isFromCalc ? fromCalcSerial : fromSerial)(number, kind, book.dateSystem);
    }
    case 's':
      return text.trim() === '' ? undefined : book.strings.texts[Number(text)];
    case 'b':
      return /^\s*(1|true)\s*$/i.test(text) || (/^\s*(0|false)\s*$/i.test(text) ? false : undefined);
    case 'd':
      return fromIso(text.trim(), kind);
    default:
      return undefined;
  }
}

function fault({ column }: StoredCell, row: number, text: string, rest: string): FaultyCell {
  return { kind: 'fault', text, reason: `the cell ${columnLetters(column)}${row} ${rest}` };
}
