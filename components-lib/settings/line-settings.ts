// What the components share that take a file line by line.

import { z } from 'zod';
import { columnNamed } from '../../model/column-types.ts';
import { isExact, isNumberKind, typeOf } from '../../model/values/column.ts';
import type { Surroundings } from '../component.ts';

/** Far above any real layout, and low enough that a slip of the finger cannot exhaust memory. */
const MAX_POSITION = 1_000_000;
const MAX_FOOTER_LINES = 10_000;

export const position = z.int().min(1).max(MAX_POSITION);

export const skippedLines = {
  skipLines: z.int().min(0).optional().meta({
    title: 'Lines above',
    description: 'How many lines to leave out at the start of each file.',
    default: 0,
    more: 'Lines to skip',
  }),
  footerLines: z.int().min(0).max(MAX_FOOTER_LINES).optional().meta({
    title: 'Lines below',
    description: 'How many lines to leave out at the end of each file.',
    default: 0,
    more: 'Lines to skip',
  }),
};

export const lineEnd = z
  .enum(['lf', 'crlf'])
  .optional()
  .meta({ title: 'Line end', description: 'Windows programs may want crlf.', default: 'lf', more: 'Layout' });

export const widthUnit = z.enum(['characters', 'bytes']).optional().meta({
  title: 'Widths count',
  description: 'Characters, unless it is set. It matters only for letters such as é, in an encoding such as UTF-8.',
  more: 'Layout',
  unset: 'characters',
});

export const impliedDecimals = z
  .int()
  .min(0)
  .max(38)
  .optional()
  .describe('The last digits are decimals, with no point before them: with 2, 001250 is 12.50.');

export const align = z.enum(['left', 'right', 'zeros']).optional().meta({
  description: 'Unless it is set, numbers stand to the right. zeros fills up before the digits.',
  unset: 'auto',
});

/** For the list `fields`. A double has no digits that could be written without a point. */
export function checkWrittenDecimals(
  surroundings: Surroundings,
  fields: readonly { readonly column: string; readonly impliedDecimals?: number }[],
): void {
  for (const [at, field] of fields.entries()) {
    const { type } = columnNamed(surroundings.input('in').columns, field.column);
    if (field.impliedDecimals !== undefined && !isExact(typeOf({ type })))
      surroundings.fault(['fields', at, 'impliedDecimals'], `is for int and decimal, but the column is ${type}.`);
  }
}

/** For the list `columns`. */
export function checkReadDecimals(
  surroundings: Surroundings,
  columns: readonly { readonly type: string; readonly impliedDecimals?: number }[],
): void {
  for (const [at, column] of columns.entries()) {
    if (column.impliedDecimals !== undefined && !isNumberKind(typeOf(column).kind))
      surroundings.fault(['columns', at, 'impliedDecimals'], `is for numbers, but the column is ${column.type}.`);
  }
}
