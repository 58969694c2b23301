// What a map makes of its first rows, cell by cell.

/** A value as it would be written in an expression, or the message of its row error. */
export type SampleValue = string | { readonly error: string };

export interface LookupResult {
  /** How many rows have the key. */
  readonly matches: number;
  /** The index of the match whose values are shown. */
  readonly shown: number;
  /** A key of a unique lookup that is there more than once, which fails the job. */
  readonly repeated?: string;
}

/**
 * Whether an output takes a row, or why not:
 * - `filtered`: its filter is false.
 * - `unmatched`: an inner lookup missed the row.
 * - `error`: the row has a row error.
 * - `uncaught`: it catches rows of another kind.
 */
export type Verdict = 'takes' | 'filtered' | 'unmatched' | 'error' | 'uncaught';

/** Whatever depends on a cell with a fault is left out. */
export interface SampleRow {
  /** An expression's by its formatted path, and an input column's by the expression that reads it. */
  readonly values: Readonly<Record<string, SampleValue>>;
  /** In the map's order. */
  readonly lookups: readonly (LookupResult | null)[];
  readonly outputs: readonly (Verdict | null)[];
}

export interface MapSample {
  /** How many main rows there are to step through. */
  readonly count: number;
  /** The index of the first of `rows`. A wide map gives only those around the one that was asked for. */
  readonly first: number;
  readonly pageSize: number;
  readonly rows: readonly SampleRow[];
  /** The text that each expression had, by formatted path. */
  readonly sources: Readonly<Record<string, string>>;
  /** Why a real run may differ. Names are in backticks. */
  readonly caveats: readonly string[];
}
