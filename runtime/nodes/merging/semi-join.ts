import type { RowHandler, Stage, Subjob } from '../../run/subjob.ts';
import { leadOf, SortedCursor, type SortedInput } from './sorted-cursor.ts';

interface SemiJoinSettings<Left, Right> {
  readonly node: string;
  readonly left: SortedInput<Left>;
  readonly right: SortedInput<Right>;
  readonly onMatched?: RowHandler<Left>;
  readonly onUnmatched?: RowHandler<Left>;
}

/** Passes on each left row once, as it has a partner or none. No row is held. */
export function semiJoin<Left, Right>(
  subjob: Subjob,
  settings: SemiJoinSettings<Left, Right>,
): { run(stage: Stage): Promise<void> } {
  const { node, onMatched, onUnmatched } = settings;
  const leading = leadOf(settings.left, settings.right);

  async function run(stage: Stage): Promise<void> {
    const left = new SortedCursor(node, settings.left, stage);
    const right = new SortedCursor(node, settings.right, stage);
    await left.refill();
    await right.refill();
    // The right is read to its end, since a row out of order there could be a partner that was missed.
    while (left.row !== undefined || right.row !== undefined) {
      const lead = leading(left.row, right.row);
      if (left.row === undefined || lead > 0) {
        if (!right.step()) await right.refill();
        continue;
      }
      subjob.position = left.position;
      (lead === 0 && !left.key.hasNull(left.row) ? onMatched : onUnmatched)?.(left.row);
      if (!left.step()) await left.refill();
    }
  }
  return { run };
}
