// Makes each row anew, column by column. A value that does not fit rejects its row, or fails the job.

import type { Columns, Value } from '../../../model/values/column.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { cellSource, compile, numbered, rowSource } from '../../rows/row-shape.ts';
import type { RowHandler, Subjob } from '../../run/subjob.ts';
import { rejectRow, rowFailure } from '../row-failure.ts';

/** Throws a RowError. */
export type Change = (value: Value) => Value;

export interface RowChange<In, Out> {
  readonly node: string;
  readonly output: Columns<Out>;
  readonly onRow?: RowHandler<Out>;
  readonly onReject?: (row: In, error: string) => void;
}

/** `sources` has, for each output column, the input column that it is made of. */
export function changedRows<In extends object, Out>(
  subjob: Subjob,
  { node, output, onRow, onReject }: RowChange<In, Out>,
  sources: readonly { readonly name: string; readonly change?: Change }[],
): RowHandler<In> {
  const reached = { column: 0 };
  const values = sources.map((source, at) => {
    const cell = cellSource('row', source);
    return source.change ? `(reached.column = ${at}, change${at}(${cell}))` : cell;
  });
  const changes = sources.map(({ change }) => change);
  const make = compile<(row: In) => Out>(`(row) => ${rowSource(output, (at) => values[at] ?? 'null')}`, {
    reached,
    ...numbered('change', changes),
  });

  return (row) => {
    let changed: Out;
    try {
      changed = make(row);
    } catch (thrown) {
      const column = sources[reached.column]?.name ?? '';
      if (onReject === undefined || !(thrown instanceof RowError)) throw rowFailure(node, column, thrown, row);
      onReject(row, rejectRow(subjob, column, thrown));
      return;
    }
    onRow?.(changed);
  };
}
