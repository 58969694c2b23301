// Where the values of a fixed-width file stand. Positions count from 1, as record layouts are written.

import type { LineSettings } from '../lines/line-chunks.ts';
import type { Counting } from './ruler.ts';

export interface FixedField {
  /** Right after the field before it, unless it is set. */
  readonly start?: number;
  readonly width: number;
  /** The last digits are decimals, with no point before them. */
  readonly impliedDecimals?: number;
}

/** One kind of record. */
export interface RecordLayout {
  /** What stands at `codeStart` in each of its lines. A file of one kind has none. */
  readonly code?: string;
  /** What each of its lines must measure. */
  readonly length?: number;
  /** Only its start is described, so the rest of its lines is no surprise. */
  readonly isSketch?: boolean;
  /** One for each column. */
  readonly fields: readonly FixedField[];
}

export interface FixedWidthFormat extends LineSettings {
  readonly codeStart?: number;
  readonly recordLength?: number;
  readonly count?: Counting;
  /** Which spaces around text are padding. */
  readonly trim?: 'both' | 'end' | 'none';
}

export type PlacedField<Field> = Field & { readonly start: number };

export function placed<Field extends FixedField>(fields: readonly Field[]): PlacedField<Field>[] {
  let next = 1;
  return fields.map((field) => {
    const start = field.start ?? next;
    next = start + field.width;
    return { ...field, start };
  });
}
