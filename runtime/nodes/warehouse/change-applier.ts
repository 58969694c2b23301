import { COPY, DELETE, EDIT, INSERT, unknownCode } from '../../../model/values/change-code.ts';
import type { Value } from '../../../model/values/column.ts';
import { encodePosition } from '../../rows/position.ts';
import { JobError } from '../../run/job-error.ts';
import type { RowHandler, Stage, Subjob } from '../../run/subjob.ts';
import { leadOf, refuseRepeatedKey, SortedCursor, type SortedInput } from '../merging/sorted-cursor.ts';

interface ApplierSettings<Before, Change> {
  readonly node: string;
  readonly before: SortedInput<Before>;
  /** Those of one key are applied in their order. */
  readonly changes: SortedInput<Change>;
  readonly onKept?: RowHandler<Before>;
  /** Takes the change that a key's row last came from. */
  readonly onChanged?: RowHandler<Change>;
  /** Without it, a change that does not fit fails the job. */
  readonly onReject?: (row: Change, error: string) => void;
  readonly lenient?: boolean;
}

const VERBS = new Map<Value, string>([
  [COPY, 'copies'],
  [INSERT, 'inserts'],
  [DELETE, 'deletes'],
  [EDIT, 'edits'],
]);

function misfitOf(code: Value, exists: boolean, lenient: boolean): string | undefined {
  const verb = VERBS.get(code);
  if (verb === undefined) return unknownCode(code);
  if (lenient || exists !== (code === INSERT)) return undefined;
  return `it ${verb} a row that is ${exists ? 'there already' : 'not there'}`;
}

export function changeApplier<Before, Change extends { readonly change_code: Value }>(
  subjob: Subjob,
  settings: ApplierSettings<Before, Change>,
): { run(stage: Stage): Promise<void> } {
  const { node, onKept, onChanged, onReject, lenient = false } = settings;
  const leading = leadOf(settings.before, settings.changes);

  function reject({ key }: SortedCursor<Change>, change: Change, turn: number, error: string): void {
    // A sample may lack the row that a change is for.
    if (onReject === undefined && !subjob.isSample) {
      const message = `the change with ${key.describe(change)} cannot be applied: ${error}. Link the reject port to go on.`;
      throw new JobError(message, { node, link: settings.changes.link });
    }
    subjob.totals.rejected++;
    if (subjob.needsPositions) subjob.position = key.encode(change) + encodePosition(turn);
    onReject?.(change, error);
  }

  async function run(stage: Stage): Promise<void> {
    const before = new SortedCursor(node, settings.before, stage);
    const changes = new SortedCursor(node, settings.changes, stage);
    await before.refill();
    await changes.refill();

    while (before.row !== undefined || changes.row !== undefined) {
      const lead = leading(before.row, changes.row);
      let kept = lead > 0 ? undefined : before.row;
      let changed: Change | undefined;
      for (let change = lead < 0 ? undefined : changes.row, turn = 0; change !== undefined; turn++) {
        const code = change.change_code;
        const exists = kept !== undefined || changed !== undefined;
        const misfit = misfitOf(code, exists, lenient);
        if (misfit !== undefined) reject(changes, change, turn, misfit);
        else if (code !== COPY || !exists) {
          kept = undefined;
          changed = code === DELETE ? undefined : change;
        }
        if (!changes.step()) await changes.refill();
        change = changes.isNewKey ? undefined : changes.row;
      }

      if (kept !== undefined) {
        if (subjob.needsPositions) subjob.position = before.key.encode(kept);
        onKept?.(kept);
      } else if (changed !== undefined) {
        if (subjob.needsPositions) subjob.position = changes.key.encode(changed);
        onChanged?.(changed);
      }
      if (lead <= 0 && !before.step()) await before.refill();
      refuseRepeatedKey(node, before, settings.before);
    }
  }
  return { run };
}
