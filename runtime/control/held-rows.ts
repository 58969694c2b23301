import type { Columns } from '../../model/values/column.ts';
import { PackedRows } from '../flow/packed-rows.ts';
import type { Subjob } from '../run/subjob.ts';
import { IDLE_STEPS } from '../run/targets.ts';

/** Rows that are gathered for after the subjob. If that fails, they are dropped. */
export function heldRows<Row>(subjob: Subjob, columns: Columns<Row>): { rows: PackedRows; add: (row: Row) => void } {
  const rows = new PackedRows();
  const { add, flush } = rows.writer(columns);
  const [prepare, discard] = [() => Promise.resolve().then(flush), () => Promise.resolve().then(() => rows.close())];
  if (subjob.control) subjob.enlist({ ...IDLE_STEPS, kind: 'bookmark', prepare, discard });
  return { rows, add };
}
