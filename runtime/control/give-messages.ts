import { factsOf } from '../run/job/run-facts.ts';
import type { RunMessage } from '../run/job/run-messages.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';
import { giveRows } from './give-rows.ts';

/** A warning about one of these rows is not among them. */
export function giveMessages(
  subjob: Subjob,
  stage: Stage,
  { kinds }: { kinds?: readonly string[] },
  onRow: RowHandler<RunMessage>,
): Promise<void> {
  const rows = factsOf(subjob).messages.all.filter(({ kind }) => kinds?.includes(kind) ?? true);
  return giveRows(subjob, stage, rows, onRow);
}
