// Cuts one column's cell out of a line.

import { isNumberKind, typeOf, type Column } from '../../model/values/column.ts';
import { showValue } from '../../model/values/row-error.ts';
import type { FaultyCell, SourceCell } from '../records/record.ts';
import type { FixedField, FixedWidthFormat, PlacedField } from './layout.ts';
import type { Ruled } from './ruler.ts';

export type FieldCutter = (line: Ruled) => SourceCell;

const TRIMS = {
  both: (text: string) => text.trim(),
  end: (text: string) => text.trimEnd(),
  none: (text: string) => text,
};
/** Padding before a number shows that it should reach to its field's end. */
const ALIGNED_RIGHT = /^(?: |[+-]?0\d)/;
const SIGNED_DIGITS = /^(?:([+-]?) *(\d+)|(\d+) *([+-]))$/;

export function fieldCutter(column: Column, field: PlacedField<FixedField>, format: FixedWidthFormat): FieldCutter {
  const { kind } = typeOf(column);
  const { start, width, impliedDecimals } = field;
  const end = start - 1 + width;
  const where = `positions ${start} to ${end}`;
  const isNumber = isNumberKind(kind);
  const trim = TRIMS[kind === 'string' ? (format.trim ?? 'both') : 'both'];

  return (line) => {
    const written = line.slice(start - 1, end);
    if (written === undefined)
      return fault('', `${where} start or end inside a character. Check "count" and "encoding"`);
    const text = trim(written);
    if (text.trim() === '') return column.nullable ? null : text;
    if (isNumber && line.length < end && ALIGNED_RIGHT.test(written)) {
      return fault(
        text,
        `the line ends at position ${line.length}, inside the number ${showValue(written)} at ${where}`,
      );
    }
    return impliedDecimals === undefined ? text : withDecimals(text, impliedDecimals);
  };
}

function withDecimals(text: string, decimals: number): SourceCell {
  const [, before, leading, trailing, after] = SIGNED_DIGITS.exec(text) ?? [];
  const digits = leading ?? trailing;
  if (digits === undefined) return fault(text, `${showValue(text)} is not digits alone, as "impliedDecimals" needs`);
  return { kind: 'number', text: `${(before ?? after) === '-' ? '-' : ''}${digits}e-${decimals}` };
}

function fault(text: string, reason: string): FaultyCell {
  return { kind: 'fault', text, reason };
}
