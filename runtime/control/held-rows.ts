import type { Columns } from '../../model/values/column.ts';
import { PackedRows } from '../flow/packed-rows.ts';
import type { Subjob } from '../run/subjob.ts';

const nothing = () => Promise.resolve();

/** Rows that are gathered for after the subjob. If that fails, they are dropped. */
export function heldRows<Row>(subjob: Subjob, columns: Columns<Row>): { rows: PackedRows; add: (row: Row) => void } {
  const rows = new PackedRows();
  const { add, flush } = rows.writer(columns);
  const [prepare, discard] = [() => nothing().then(flush), () => nothing().then(() => rows.close())];
  if (subjob.control)
    subjob.enlist({ kind: 'bookmark', open: nothing, flush: nothing, prepare, publish: nothing, discard });
  return { rows, add };
}
