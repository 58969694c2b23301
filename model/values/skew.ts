export interface Skew {
  readonly fullest: number;
  /** Of all rows, from 0 to 1. */
  readonly share: number;
  /** How many times its even share the fullest partition has. */
  readonly factor: number;
  readonly idle: number;
}

/** A handful of rows cannot be expected to spread evenly. */
const NOTABLE_ROWS = 8;
const NOTABLE_FACTOR = 1.5;

/** Gives nothing if the rows are spread well enough. */
export function skewOf(counts: readonly number[]): Skew | undefined {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const most = Math.max(...counts);
  const factor = (most * counts.length) / total;
  if (most < NOTABLE_ROWS || factor < NOTABLE_FACTOR) return undefined;
  const idle = counts.filter((count) => count === 0).length;
  return { fullest: counts.indexOf(most), share: most / total, factor, idle };
}
