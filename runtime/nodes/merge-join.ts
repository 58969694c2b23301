import { BATCH_ROWS } from '../rows/batch.ts';
import { keyOf } from '../rows/key-encoding.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';
import { SortedCursor, type SortedInput } from './sorted-cursor.ts';

interface JoinSettings<Left, Right> {
  readonly node: string;
  readonly left: SortedInput<Left>;
  readonly right: SortedInput<Right>;
  readonly onPair: (left: Left, right: Right) => void;
  /** Each is given if the join keeps that side's rows that have no partner. */
  readonly onLeftOnly?: RowHandler<Left>;
  readonly onRightOnly?: RowHandler<Right>;
}

/** In a position, after the key: among equal keys, rows with a left side come first. */
const WITH_LEFT = '\x00';
const RIGHT_ONLY = '\x01';

/** Rows come in key order, ties in left then right input order. Only one key's right rows are held at a time. */
export function mergeJoin<Left, Right>(
  subjob: Subjob,
  settings: JoinSettings<Left, Right>,
): { run(stage: Stage): Promise<void> } {
  const { node, onPair, onLeftOnly, onRightOnly } = settings;
  const { needsPositions } = subjob;
  const leftKey = keyOf<Left>(settings.left.columns, settings.left.keys);

  async function run(stage: Stage): Promise<void> {
    const left = new SortedCursor(node, settings.left, stage);
    const right = new SortedCursor(node, settings.right, stage);
    await left.refill();
    await right.refill();
    /** The right rows whose key is `partnersKey`. */
    let partners: { row: Right; position: string }[] = [];
    let partnersKey: string | undefined;
    let pairsSincePause = 0;

    while (left.row !== undefined || right.row !== undefined) {
      if (left.row !== undefined && left.key === partnersKey) {
        for (const partner of partners) {
          if (needsPositions) subjob.position = left.key + WITH_LEFT + left.position + partner.position;
          onPair(left.row, partner.row);
        }
        if ((pairsSincePause += partners.length) > 8 * BATCH_ROWS) {
          pairsSincePause = 0;
          await stage.pause();
        }
        if (!left.step()) await left.refill();
      } else if (right.row !== undefined && right.leads(left)) {
        if (needsPositions) subjob.position = right.key + RIGHT_ONLY + right.position;
        onRightOnly?.(right.row);
        if (!right.step()) await right.refill();
      } else if (left.row !== undefined && (left.leads(right) || leftKey.values(left.row).includes(null))) {
        if (needsPositions) subjob.position = left.key + WITH_LEFT + left.position;
        onLeftOnly?.(left.row);
        if (!left.step()) await left.refill();
      } else {
        partners = [];
        partnersKey = right.key;
        while (right.row !== undefined && right.key === partnersKey) {
          partners.push({ row: right.row, position: needsPositions ? right.position : '' });
          if (!right.step()) await right.refill();
        }
      }
    }
  }
  return { run };
}
