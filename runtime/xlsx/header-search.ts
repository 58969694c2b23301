// Finds the header among a sheet's first rows: the first one that has every declared name.

import type { Area } from '../../model/values/cell-range.ts';
import { nameInSource, type Column } from '../../model/values/column.ts';
import { showValue } from '../../model/values/row-error.ts';
import { fileError } from '../files/file-error.ts';
import type { SourceFile } from '../files/source-file.ts';
import { listed, matchHeader } from '../records/header-match.ts';
import { textOf } from './column-cells.ts';
import type { Selection } from './selection.ts';
import { isBlank } from './sheet-cell.ts';
import type { SheetRow } from './sheet-rows.ts';

/** Where the data is. */
export interface Layout {
  /** From the row after the header, and from its first name to its last. */
  readonly area: Area;
  /** For each declared column, its column on the sheet. */
  readonly fields: readonly number[];
  readonly rowsAbove: number;
}

const MOST_ROWS_ABOVE = 1000;

/** A heading may be wrapped by hand, which nobody types into a job. */
export function onOneLine(name: string): string {
  return name.includes('\n')
    ? name
        .split('\n')
        .map((line) => line.trim())
        .join(' ')
    : name;
}

export class HeaderSearch {
  private readonly declared: readonly string[];
  private rowsSeen = 0;
  private nearest: { row: number; names: readonly string[]; missing: readonly string[] } | undefined;

  constructor(
    private readonly file: SourceFile,
    private readonly selection: Selection,
    columns: readonly Column[],
  ) {
    this.declared = columns.map((column) => onOneLine(nameInSource(column)));
  }

  get isHopeless(): boolean {
    return this.rowsSeen > MOST_ROWS_ABOVE;
  }

  get hasSeenRows(): boolean {
    return this.rowsSeen > 0;
  }

  /** Whether some row has at least half of the names, so that this sheet is likely the one that was meant. */
  get isNear(): boolean {
    return this.nearest !== undefined && this.nearest.missing.length * 2 <= this.declared.length;
  }

  try(row: SheetRow): Layout | undefined {
    const cells = row.cells.filter((cell) => !isBlank(cell));
    const [first, last] = [cells[0], cells.at(-1)];
    if (first === undefined || last === undefined) return undefined;
    const names = cells.map(({ value }) => onOneLine(textOf(value)));
    const { fields, missing, repeated } = matchHeader(this.declared, names);
    if (missing.length > 0) {
      const { nearest } = this;
      const gain =
        nearest &&
        (nearest.missing.length - missing.length || (this.rowsSeen < 10 ? names.length - nearest.names.length : 0));
      if (gain === undefined || gain > 0) this.nearest = { row: row.number, names, missing };
      this.rowsSeen++;
      return undefined;
    }
    if (repeated !== undefined) {
      const advice =
        'Declare a column "from" that name for each of them, in order, or set a "range" that has only one.';
      throw fileError(
        this.file,
        `has ${showValue(repeated)} more than once in row ${row.number} of ${this.sheet}. ${advice}`,
      );
    }
    const area = { top: row.number + 1, bottom: this.selection.area.bottom, left: first.column, right: last.column };
    return { area, fields: fields.map((field) => cells[field]?.column ?? 0), rowsAbove: this.rowsSeen };
  }

  /** Finishes a sentence that starts with the file's name. */
  whyNotFound(): string {
    if (this.nearest === undefined) return `has no header: there are no cells to read on ${this.sheet}.`;
    const { row, names, missing } = this.nearest;
    const advice =
      missing.length < this.declared.length
        ? 'Correct the name, or remove the column from "columns".'
        : 'Check "sheet" and "range", or set "header" to false if there is none.';
    return `has no column${missing.length > 1 ? 's' : ''} ${listed(missing)} on ${this.sheet}. Row ${row} has ${listed(names)}. ${advice}`;
  }

  private get sheet(): string {
    return `sheet ${showValue(this.selection.sheet.name)}`;
  }
}
