import type { SortKey } from '../../model/order.ts';
import type { Columns } from '../../model/values/column.ts';
import { nameKeys, orderCheck } from '../rows/order-check.ts';
import { JobError } from '../run/job-error.ts';
import type { RowHandler } from '../run/subjob.ts';

/** Holds a reader to the order that the job claims for its file. */
export function verifySortedBy<Row>(
  reader: { where(): string },
  { node, columns, sortedBy }: { node: string; columns: Columns<Row>; sortedBy: readonly SortKey[] },
  onRow: RowHandler<Row>,
): RowHandler<Row> {
  const claim = `sortedBy says ${nameKeys(sortedBy)}`;
  const check = orderCheck<Row>(
    columns,
    sortedBy,
    (cause) => new JobError(`${reader.where()}: ${claim}, but ${cause}.`, { node }),
  );
  return (row) => {
    check(row);
    onRow(row);
  };
}
