import type { Columns } from '../../model/values/column.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';
import { giveRows } from './give-rows.ts';
import { heldRows } from './held-rows.ts';

export function rowKeeper<Row>(
  subjob: Subjob,
  { node, columns, append, into }: { node: string; columns: Columns<Row>; append?: boolean; into?: string },
): { add(row: Row): void } {
  const { rows, add } = heldRows(subjob, columns);
  subjob.control?.afterwards(({ kept }) => {
    const earlier = kept.get(into ?? node);
    if (earlier && (append || into !== undefined)) {
      earlier.append(rows);
      rows.close();
    } else {
      earlier?.close();
      kept.set(into ?? node, rows);
    }
  });
  return { add };
}

export function giveKeptRows<Row>(
  subjob: Subjob,
  stage: Stage,
  { from, columns, clear }: { from: string; columns: Columns<Row>; clear?: boolean },
  onRow: RowHandler<Row>,
): Promise<void> {
  if (clear) {
    subjob.control?.afterwards(({ kept }) => {
      kept.get(from)?.close();
      kept.delete(from);
    });
  }
  return giveRows(subjob, stage, subjob.control?.flow.kept.get(from)?.read(columns) ?? [], onRow);
}
