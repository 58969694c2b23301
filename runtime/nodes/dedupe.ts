// Three ways to keep one row of each key. In all of them rows keep their input order.

import type { Columns } from '../../model/values/column.ts';
import { Queue } from '../flow/queue.ts';
import { keyOf, type MapKey } from '../rows/key-encoding.ts';
import type { Position } from '../rows/position.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';
import { groupKeyReader, type SortedGroups } from './sorted-groups.ts';

interface Outputs<Row> {
  readonly columns: Columns<Row>;
  readonly onKept?: RowHandler<Row>;
  readonly onDuplicate?: RowHandler<Row>;
}

type HashSettings<Row> = Outputs<Row> & { readonly keys: readonly string[] };

export function keepFirst<Row>(
  _subjob: Subjob,
  { columns, keys, onKept, onDuplicate }: HashSettings<Row>,
): { add(row: Row): void } {
  const key = keyOf<Row>(columns, keys);
  const seen = new Set<MapKey>();
  return {
    add(row) {
      const isNew = seen.size < seen.add(key.identify(key.values(row))).size;
      (isNew ? onKept : onDuplicate)?.(row);
    },
  };
}

export function keepLast<Row>(
  subjob: Subjob,
  { columns, keys, onKept, onDuplicate }: HashSettings<Row>,
): { add(row: Row): void; run(stage: Stage): Promise<void> } {
  const key = keyOf<Row>(columns, keys);
  const rows = new Queue(subjob, columns);
  const lastIndex = new Map<MapKey, number>();
  let added = 0;
  return {
    add(row) {
      lastIndex.set(key.identify(key.values(row)), added++);
      rows.add(row);
    },
    run(stage) {
      let index = 0;
      rows.close();
      return rows.each(stage, (row) => {
        const isLast = lastIndex.get(key.identify(key.values(row))) === index++;
        (isLast ? onKept : onDuplicate)?.(row);
      });
    },
  };
}

export function sortedDedupe<Row>(
  subjob: Subjob,
  settings: Outputs<Row> & SortedGroups & { readonly keep: 'first' | 'last' },
): { add(row: Row): void; finish(): void } {
  const { columns, keep, onKept, onDuplicate } = settings;
  const readKey = groupKeyReader<Row>(settings, columns);
  let previousKey: string | undefined;
  /** To keep the last, each row waits until the next one shows whether it was. */
  let held: { row: Row; position: Position } | undefined;

  function release(onRow: RowHandler<Row> | undefined): void {
    if (held === undefined) return;
    const { position } = subjob;
    subjob.position = held.position;
    onRow?.(held.row);
    subjob.position = position;
  }

  return {
    add(row) {
      const key = readKey(row);
      const onRow = key === previousKey ? onDuplicate : onKept;
      previousKey = key;
      if (keep === 'first') onRow?.(row);
      else {
        release(onRow);
        held = { row, position: subjob.position };
      }
    },
    finish: () => release(onKept),
  };
}
