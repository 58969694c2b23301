// Picks the rows of data from those below the header, and keeps account of the others.

import { columnLetters, overlap, type Area } from '../../model/values/cell-range.ts';
import { counted } from '../../model/values/counted.ts';
import { isBlank } from './sheet-cell.ts';
import type { SheetRow } from './sheet-rows.ts';
import { hasTotalsLabel, Totals } from './totals.ts';
import type { Table } from './workbook.ts';

export interface RowRules {
  readonly skipEmpty?: boolean;
  readonly stopAtEmpty?: boolean;
  readonly skipTotals?: boolean;
  /** How many rows at the end are no data. Empty ones do not count. */
  readonly footerRows?: number;
}

const ROWS_NAMED = 5;

const named = (rows: readonly number[]) =>
  `row ${rows.slice(0, ROWS_NAMED).join(', ')}${rows.length > ROWS_NAMED ? ', …' : ''}`;

export class DataRows {
  private readonly totals: Totals | undefined;
  /** Those that may turn out to be the footer. */
  private readonly held: SheetRow[] = [];
  private readonly totalsRows: number[] = [];
  private readonly doubtfulRows: number[] = [];
  private lastNumber: number;
  private last: { row: SheetRow; followsGap: boolean } | undefined;
  private nextNumber: number;
  /** The empty row that has ended the data. */
  private stop: number | undefined;
  private empty = 0;
  private hidden = 0;
  private merged: string | undefined;

  constructor(
    private readonly area: Area,
    private readonly rules: RowRules,
    tables: readonly Table[],
  ) {
    this.totals = rules.skipTotals === false ? undefined : new Totals(area, tables);
    this.lastNumber = area.top - 1;
    this.nextNumber = area.top;
  }

  get hasStopped(): boolean {
    return this.stop !== undefined;
  }

  /** Takes the next rows of the sheet. Cells beside the area, such as remarks in the margin, are dropped. */
  take(rows: readonly SheetRow[]): SheetRow[] {
    const { left, right, top } = this.area;
    for (const row of rows) {
      const cells = row.cells.filter(({ column }) => column >= left && column <= right);
      const isEmpty = this.rules.skipEmpty === false ? cells.length === 0 : cells.every(isBlank);
      if (isEmpty || row.number < top || this.hasStopped) continue;
      if (this.rules.stopAtEmpty && (row.number > this.nextNumber || cells.every(({ value }) => value === '')))
        this.stop = this.nextNumber;
      else this.held.push({ number: row.number, isHidden: row.isHidden, cells });
      this.nextNumber = row.number + 1;
    }
    const data: SheetRow[] = [];
    for (const row of this.held.splice(0, this.held.length - (this.rules.footerRows ?? 0))) this.pass(row, data);
    return data;
  }

  /** After the last row. */
  addMerge(merge: Area): void {
    const bottom = this.last?.row.number ?? 0;
    if (merge.top < Math.min(merge.bottom, bottom) && overlap(merge, { ...this.area, bottom })) {
      this.merged ??= `${columnLetters(merge.left)}${merge.top}`;
    }
  }

  /** At the end: what was skipped, and what was read though the user may not expect it. */
  notes(rowsAbove: number): string[] {
    const { totalsRows, last, held, merged } = this;
    const skipped = [
      rowsAbove > 0 && `${counted(rowsAbove, 'row')} above the header`,
      this.empty > 0 && counted(this.empty, 'empty row'),
      this.stop !== undefined && `all from the empty row ${this.stop} on`,
      held.length > 0 && `a footer of ${counted(held.length, 'row')}`,
    ].filter(Boolean);
    const isLoneText = last?.followsGap && last.row.cells.length === 1 && this.area.right > this.area.left;
    return [
      skipped.length > 0 && `skipped ${skipped.join(', ')}`,
      totalsRows.length > 0 &&
        `skipped ${counted(totalsRows.length, 'row')} of totals (${named(totalsRows)}). "skipTotals": false keeps such rows`,
      last &&
        this.totals &&
        this.doubtfulRows.at(-1) !== last.row.number &&
        (isLoneText || hasTotalsLabel(last.row)) &&
        `row ${last.row.number} was read as data. If it is a remark or a total, set "footerRows"`,
      this.hidden > 0 && `read ${counted(this.hidden, 'hidden row')} with the others`,
      merged && `merged cells, such as ${merged}, have their value only in the first row. "fillMerged" repeats it`,
    ].filter((note) => typeof note === 'string');
  }

  /** At the end: the rows that may have been read, or left out, wrongly. */
  doubts(): string[] {
    const { doubtfulRows: rows, last } = this;
    const [footer] = this.held;
    const continuesData =
      footer?.number === (last?.row.number ?? NaN) + 1 &&
      footer.cells.length >= Math.max(2, last?.row.cells.length ?? 0) &&
      !hasTotalsLabel(footer);
    return [
      rows.length > 0 &&
        `read ${counted(rows.length, 'row')} that may be totals as data (${named(rows)}). Leave totals out with "footerRows", "range" or a filter. "skipTotals": false says that there are none`,
      continuesData && `row ${footer.number} was skipped as a footer, but looks like data. Check "footerRows"`,
    ].filter((note) => typeof note === 'string');
  }

  private pass(row: SheetRow, data: SheetRow[]): void {
    const gap = row.number - this.lastNumber - 1;
    if (this.rules.skipEmpty !== false) this.empty += gap;
    else
      for (let number = this.lastNumber + 1; number < row.number; number++)
        data.push({ number, isHidden: false, cells: [] });
    this.lastNumber = row.number;
    const verdict = this.totals?.judge(row);
    if (verdict === 'doubtful') this.doubtfulRows.push(row.number);
    if (verdict === 'totals') {
      this.totalsRows.push(row.number);
      return;
    }
    if (row.isHidden) this.hidden++;
    this.last = { row, followsGap: gap > 0 || (this.last?.followsGap === true && this.last.row.cells.length === 1) };
    data.push(row);
  }
}
