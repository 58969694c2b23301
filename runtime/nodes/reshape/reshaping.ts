// What the reshaping nodes share: how an output row is made of an input row, and what becomes of a bad one.

import type { Column, Columns } from '../../../model/values/column.ts';
import { RowError } from '../../../model/values/row-error.ts';
import type { RowHandler, Subjob } from '../../run/subjob.ts';
import { rejectRow, rowFailure } from '../row-failure.ts';

export interface Reshaping<In, Out> {
  readonly node: string;
  readonly input: Columns<In>;
  readonly output: Columns<Out>;
  readonly onRow?: RowHandler<Out>;
  /** Without it, a row error fails the job. */
  readonly onReject?: (row: In, error: string) => void;
}

export function columnIn(columns: readonly Column[], name: string): Column {
  const column = columns.find((one) => one.name === name);
  if (column === undefined) throw new TypeError(`There is no column ${name}`);
  return column;
}

/** Rejects a row, or fails the job. `step` says where in the row the error is. */
export function refuseRow<In extends object, Out>(
  subjob: Subjob,
  { node, onReject }: Reshaping<In, Out>,
  row: In,
  step: string,
  thrown: unknown,
): void {
  if (!(thrown instanceof RowError)) throw thrown;
  if (onReject === undefined) throw rowFailure(node, step, thrown, row);
  onReject(row, rejectRow(subjob, step, thrown));
}

/** Puts a place before a row error's message. */
export function within(place: string, thrown: unknown): unknown {
  return thrown instanceof RowError ? new RowError(`${place}: ${thrown.message}`) : thrown;
}
