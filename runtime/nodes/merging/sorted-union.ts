import type { SortKey } from '../../../model/order.ts';
import type { Column } from '../../../model/values/column.ts';
import { firstWhere } from '../../rows/first-where.ts';
import { rowOrder } from '../../rows/key-encoding.ts';
import type { RowHandler, Stage, Subjob } from '../../run/subjob.ts';
import { keyPositions } from './key-positions.ts';
import { SortedCursor, type SortedInput } from './sorted-cursor.ts';

interface UnionSettings {
  readonly node: string;
  /** Of the output. The inputs have the same names. */
  readonly columns: readonly Column[];
  readonly orderBy: readonly SortKey[];
  /** The name under which a pool sorts all inputs. */
  readonly pool?: string;
}

export interface SortedUnion {
  /** Among equal keys, its rows come after those of the inputs before it. */
  include<Row extends object>(input: Omit<SortedInput<Row>, 'keys'>, onRow: RowHandler<Row>): void;
  run(stage: Stage): Promise<void>;
}

/** An input, whatever the type of its rows. */
interface Head {
  readonly index: number;
  readonly cursor: Pick<SortedCursor<object>, 'row' | 'step' | 'refill'>;
  pass(): void;
}

/** Merges sorted inputs into one sorted output, and holds a row of each. */
export function sortedUnion(subjob: Subjob, { node, columns, orderBy, pool }: UnionSettings): SortedUnion {
  const openers: ((stage: Stage, index: number) => Head)[] = [];
  const order = rowOrder<object | undefined>(columns, orderBy);
  const place = keyPositions(subjob, pool);
  /** The inputs that have rows left. The last goes next. */
  const heads: Head[] = [];

  function goesBefore(a: Head, b: Head | undefined): boolean {
    return b === undefined || (order(a.cursor.row, b.cursor.row) || a.index - b.index) < 0;
  }

  function lineUp(head: Head): void {
    if (head.cursor.row === undefined) return;
    if (goesBefore(head, heads.at(-1))) heads.push(head);
    else
      heads.splice(
        firstWhere(heads.length - 1, (at) => !goesBefore(head, heads[at])),
        0,
        head,
      );
  }

  return {
    include(input, onRow) {
      openers.push((stage, index) => {
        const cursor = new SortedCursor(node, { ...input, keys: orderBy }, stage);
        function pass(): void {
          if (cursor.row === undefined) return;
          place(cursor, cursor.row, index);
          onRow(cursor.row);
        }
        return { index, cursor, pass };
      });
    },
    async run(stage) {
      for (const head of openers.map((open, index) => open(stage, index))) {
        await head.cursor.refill();
        lineUp(head);
      }
      for (let head = heads.pop(); head; head = heads.pop()) {
        head.pass();
        if (!head.cursor.step()) await head.cursor.refill();
        lineUp(head);
      }
    },
  };
}
