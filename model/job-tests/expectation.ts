// What a test expects of one link.

import { z } from 'zod';
import type { SettingPath } from '../diagnostic.ts';
import { isRecord } from '../edits/setting-values.ts';
import type { Cell, TracedRow } from '../trace.ts';
import { typeOf, type Column, type Value } from '../values/column.ts';
import { showValue } from '../values/row-error.ts';
import { toBase64 } from '../values/text-form.ts';
import { checkShape, type Fault } from './test-file.ts';
import { readRows } from './written-rows.ts';

const longForm = z.strictObject({
  rows: z.unknown().optional(),
  order: z.enum(['same', 'any']).optional(),
  columns: z.enum(['all', 'named']).optional(),
  digits: z.int().min(1).max(17).optional(),
  count: z.int().min(0).optional(),
});

export interface ExpectedRows {
  readonly link: string;
  /** Those that are compared. */
  readonly columns: readonly Column[];
  readonly rows: readonly TracedRow[];
  readonly isOrdered: boolean;
  /** How many significant digits of a double count. By default, all. */
  readonly digits?: number;
}

export type Expectation = ExpectedRows | { readonly link: string; readonly count: number };

/** After a fault, the result is of no use. */
export function readExpectation(
  written: unknown,
  { link, columns, place }: { link: string; columns: readonly Column[]; place: SettingPath },
  fault: Fault,
): Expectation | undefined {
  const isShort = Array.isArray(written);
  if (!isShort && !isRecord(written)) {
    fault(
      place,
      `Expect a list of rows on \`${link}\`, or an object such as { "count": 3 }, not ${showValue(written)}.`,
    );
    return undefined;
  }
  const { data: form } = longForm.safeParse(isShort ? { rows: written } : written);
  if (form === undefined) {
    checkShape(longForm, written, fault, place);
    return undefined;
  }
  const { count, digits, order } = form;
  if (count !== undefined) {
    const other = Object.keys(form).find((key) => key !== 'count');
    if (other !== undefined) fault([...place, other], `\`${other}\` has no use beside \`count\`. Keep one of them.`);
    return { link, count };
  }
  if (form.rows === undefined) {
    fault(place, `Nothing is expected of \`${link}\`. Give it "rows" or a "count".`);
    return undefined;
  }
  const isPartial = form.columns === 'named';
  const advice = isPartial ? '' : ' To compare only some columns, write { "columns": "named", "rows": […] }.';
  const request = { place: isShort ? place : [...place, 'rows'], owner: `the link \`${link}\``, columns };
  const table = readRows(form.rows, { ...request, isPartial, advice }, fault);
  const rows = table.rows.map((values) =>
    Object.fromEntries(table.columns.map(({ name }, at) => [name, toCell(values[at] ?? null)])),
  );
  return { link, columns: table.columns, rows, isOrdered: order !== 'any', digits };
}

function toCell(value: Value): Cell {
  if (value instanceof Uint8Array) return toBase64(value);
  return typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;
}

/** The function gives the same text for two rows just if the expectation takes them for the same. */
export function comparedText({ columns, digits }: ExpectedRows): (row: TracedRow) => string {
  const fields = columns.map((column) => ({ name: column.name, isDouble: typeOf(column).kind === 'double' }));
  const rounded = (cell: Cell) => (typeof cell === 'number' && digits ? Number(cell.toPrecision(digits)) : cell);
  return (row) =>
    JSON.stringify(
      Object.fromEntries(fields.map(({ name, isDouble }) => [name, isDouble ? rounded(row[name] ?? null) : row[name]])),
    );
}
