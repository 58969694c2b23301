import type { JobNode } from '../../../../model/job.ts';
import type { Step } from '../../step.ts';
import { keepsSchema } from '../columns.ts';
import { copiedColumns, type MapColumn } from '../reshape.ts';

/** `written` is made from the input's link. Without it, the node's columns are written as they are. Either way they go on. */
export function intoWriter(step: Step, writer: JobNode, role: string, written?: readonly MapColumn[]): void {
  const input = step.from();
  const passesOn = step.outputs('FLOW').length > 0;
  if (written === undefined && keepsSchema(step) && !passesOn) {
    input.into(writer);
    return;
  }
  const outputs = [
    ...(written ? [{ name: role, columns: written }] : []),
    ...(passesOn || !written ? [{ name: 'out', columns: copiedColumns(step, input.link) }] : []),
  ];
  const map = input.into({ component: 'map', outputs }, role);
  map.into(writer);
  if (passesOn) map.port('out').give();
}
