import type { Columns } from '../../model/values/column.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';
import { giveRows } from './give-rows.ts';
import { heldRows } from './held-rows.ts';

export function rowKeeper<Row>(
  subjob: Subjob,
  { node, columns, append }: { node: string; columns: Columns<Row>; append?: boolean },
): { add(row: Row): void } {
  const { rows, add } = heldRows(subjob, columns);
  subjob.control?.afterwards(({ kept }) => {
    const earlier = kept.get(node);
    if (append && earlier) {
      earlier.append(rows);
      rows.close();
    } else {
      earlier?.close();
      kept.set(node, rows);
    }
  });
  return { add };
}

export function giveKeptRows<Row>(
  subjob: Subjob,
  stage: Stage,
  { from, columns }: { from: string; columns: Columns<Row> },
  onRow: RowHandler<Row>,
): Promise<void> {
  return giveRows(subjob, stage, subjob.control?.flow.kept.get(from)?.read(columns) ?? [], onRow);
}
