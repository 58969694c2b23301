// The selected cells of a grid, and how keys move them.

/** Row -1 is the header. */
export interface Spot {
  readonly row: number;
  readonly column: number;
}

export interface GridRange {
  readonly anchor: Spot;
  readonly active: Spot;
}

export interface GridSize {
  readonly rows: number;
  readonly columns: number;
}

export const HEADER = -1;

export const only = (spot: Spot): GridRange => ({ anchor: spot, active: spot });

export function clamped({ row, column }: Spot, { rows, columns }: GridSize): Spot {
  return { row: Math.max(HEADER, Math.min(rows - 1, row)), column: Math.max(0, Math.min(columns - 1, column)) };
}

/** A range that lies in the header stands for whole columns. */
export function boundsOf({ anchor, active }: GridRange, { rows }: GridSize) {
  const bottom = Math.max(anchor.row, active.row);
  return {
    top: Math.min(anchor.row, active.row),
    bottom: bottom === HEADER ? rows - 1 : bottom,
    left: Math.min(anchor.column, active.column),
    right: Math.max(anchor.column, active.column),
  };
}

/** Where a key leads, before clamping. `isFar` is Ctrl or Command. */
export function spotAfter({ row, column }: Spot, key: string, isFar: boolean, pageRows: number): Spot | undefined {
  const step = isFar ? Infinity : 1;
  const spots: Partial<Record<string, Spot>> = {
    ArrowUp: { row: isFar ? 0 : row - 1, column },
    ArrowDown: { row: row + step, column },
    ArrowLeft: { row, column: column - step },
    ArrowRight: { row, column: column + step },
    PageUp: { row: Math.max(0, row - pageRows), column },
    PageDown: { row: row + pageRows, column },
    Home: { row: isFar ? 0 : row, column: 0 },
    End: { row: isFar ? Infinity : row, column: Infinity },
  };
  return spots[key];
}
