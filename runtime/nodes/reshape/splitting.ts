// What both splits share: their settings, and the ways to get cells out of text.

import { nameInSource, typeOf, type Column } from '../../../model/values/column.ts';
import { formatValue } from '../../../model/values/text-form.ts';
import { fieldCutter } from '../../fixed-width/field-cutter.ts';
import { placed } from '../../fixed-width/layout.ts';
import { ruled, type Ruled } from '../../fixed-width/ruler.ts';
import type { Spelling } from '../../records/record-values.ts';
import type { SourceCell } from '../../records/record.ts';
import { valuesTaker } from '../../rows/row-shape.ts';
import { delimiterCutter, regexDelimiterCutter, type Piece, type PieceCutter } from './delimited.ts';
import { columnIn, type Reshaping } from './reshaping.ts';

interface SplitColumn extends Column {
  readonly start?: number;
  readonly width?: number;
  readonly impliedDecimals?: number;
}

export interface Splitting extends Spelling {
  /** The one that is split. */
  readonly column: string;
  readonly by: 'delimiter' | 'regex-delimiter' | 'regex' | 'positions' | 'json';
  readonly columns: readonly SplitColumn[];
  readonly delimiter?: string;
  readonly quote?: string;
  readonly regex?: string;
  readonly ignoreCase?: boolean;
  readonly trim?: boolean;
  readonly keepEmpty?: boolean;
  /** For positions, where they are otherwise padding. */
  readonly keepSpaces?: boolean;
}

export type Cells = readonly SourceCell[];

/** Gives the text that is to be split. */
export function textTaker<In, Out>({ input, column }: Reshaping<In, Out> & Splitting): (row: In) => string | null {
  const source = columnIn(input, column);
  const [take, type] = [valuesTaker<In>([source]), typeOf(source)];
  return (row) => {
    const [value = null] = take(row);
    return value === null ? null : formatValue(value, type);
  };
}

export function regexOf({ regex = '', ignoreCase }: Splitting, flags = ''): RegExp {
  return new RegExp(regex, `${flags}${ignoreCase ? 'i' : ''}u`);
}

export function pieceCutter(splitting: Splitting): PieceCutter {
  const { by, delimiter = ',', quote, trim = false } = splitting;
  return by === 'delimiter'
    ? delimiterCutter({ delimiter, quote }, trim)
    : regexDelimiterCutter(regexOf(splitting, 'g'), trim);
}

/** Where a column has no null, nothing is empty text. */
export function cellOfPiece(piece: Piece, column: Column | undefined, keepEmpty = false): SourceCell {
  return piece ?? (column?.nullable && !keepEmpty ? null : '');
}

/** Groups are found by name if they have names, and otherwise by order. With no groups, the match is the one cell. */
export function cellsOfMatch(match: RegExpExecArray, { columns, trim, keepEmpty }: Splitting): Cells {
  return columns.map((column, at) => {
    const text = match.groups ? match.groups[nameInSource(column)] : match[match.length > 1 ? at + 1 : 0];
    return text === undefined ? null : cellOfPiece((trim ? text.trim() : text) || null, column, keepEmpty);
  });
}

export function byCharacter(text: string): Ruled {
  return ruled(text, () => 1);
}

/** `length` is the last position that a column has. */
export function positionCutter({ columns, keepSpaces }: Splitting): { length: number; cut: (text: Ruled) => Cells } {
  const fields = placed(columns.map((column) => ({ ...column, width: column.width ?? 1 })));
  const cutters = fields.map((field) => fieldCutter(field, field, { trim: keepSpaces ? 'none' : 'both' }));
  return {
    length: Math.max(...fields.map(({ start, width }) => start + width - 1)),
    cut: (text) => cutters.map((cut) => cut(text)),
  };
}
