// What generated code, readers and writers see of the run that they are part of.

import type { RowTotals } from '../../model/run-event.ts';

/** Takes one row, and passes it through the rest of its stage before it returns. */
export type RowHandler<Row> = (row: Row) => void;

/** One loop over rows. */
export interface Stage {
  /**
   * Awaited between chunks of rows, and nowhere else. Writers flush here, progress is reported, and it throws once the
   * run is cancelled or another stage has failed.
   */
  pause(): Promise<void>;
}

/**
 * Somewhere that a subjob writes. Nothing shows there until every stage has succeeded.
 * The subjob calls these one at a time, on its targets in the order they enlisted. Each throws a JobError.
 */
export interface Target {
  /** Before any row is read. */
  open(): Promise<void>;
  /** At every pause: write out what has gathered, if it is enough to be worth it. */
  flush(): Promise<void>;
  /** After the last row: write the rest, and do all that can still fail, short of publishing. */
  prepare(): Promise<void>;
  /** Once every target is prepared. Databases go first, since a commit is more likely to fail than a rename. */
  publish(): Promise<void>;
  /** In place of `publish`, after any failure, even one before or inside `open`. It does not throw. */
  discard(): Promise<void>;
  readonly kind: 'database' | 'file' | 'console';
}

export interface Subjob {
  /** Readers and writers add to these. */
  readonly totals: RowTotals;
  /** The current row's place in the one-partition order. Whatever drives a stage sets it before it passes a row on. */
  position: number;
  /** Makes a path absolute. Relative paths start at the job's folder, or at `--base`. */
  resolvePath(path: string): string;
  enlist(target: Target): void;
  /** Tells the user something that does not stop the job. */
  note(node: string, message: string): void;
}
