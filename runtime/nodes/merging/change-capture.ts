import { COPY, DELETE, EDIT, INSERT } from '../../../model/values/change-code.ts';
import { sameValue } from '../../rows/expression-support.ts';
import { valuesTaker } from '../../rows/row-shape.ts';
import type { Stage, Subjob } from '../../run/subjob.ts';
import { leadOf, refuseRepeatedKey, SortedCursor, type SortedInput } from './sorted-cursor.ts';

interface CaptureSettings<Before, After> {
  readonly node: string;
  readonly before: SortedInput<Before>;
  readonly after: SortedInput<After>;
  /** Takes a deleted row. */
  readonly onBefore: (row: Before, changeCode: number) => void;
  readonly onAfter: (row: After, changeCode: number) => void;
  readonly keepCopies?: boolean;
}

export function changeCapture<Before, After>(
  subjob: Subjob,
  settings: CaptureSettings<Before, After>,
): { run(stage: Stage): Promise<void> } {
  const { node, onBefore, onAfter, keepCopies } = settings;
  const oldValues = valuesTaker<Before>(settings.after.columns);
  const newValues = valuesTaker<After>(settings.after.columns);
  const leading = leadOf(settings.before, settings.after);

  function isCopy(old: Before, fresh: After): boolean {
    const values = oldValues(old);
    return newValues(fresh).every((value, at) => sameValue(value, values[at]));
  }

  async function run(stage: Stage): Promise<void> {
    const before = new SortedCursor(node, settings.before, stage);
    const after = new SortedCursor(node, settings.after, stage);
    await before.refill();
    await after.refill();

    while (before.row !== undefined || after.row !== undefined) {
      const lead = leading(before.row, after.row);
      const old = lead > 0 ? undefined : before.row;
      const fresh = lead < 0 ? undefined : after.row;
      if (fresh !== undefined) {
        const code = old === undefined ? INSERT : isCopy(old, fresh) ? COPY : EDIT;
        if (subjob.needsPositions) subjob.position = after.key.encode(fresh);
        if (code !== COPY || keepCopies) onAfter(fresh, code);
      } else if (old !== undefined) {
        if (subjob.needsPositions) subjob.position = before.key.encode(old);
        onBefore(old, DELETE);
      }

      if (old !== undefined && !before.step()) await before.refill();
      if (fresh !== undefined && !after.step()) await after.refill();
      refuseRepeatedKey(node, before, settings.before);
      refuseRepeatedKey(node, after, settings.after);
    }
  }
  return { run };
}
