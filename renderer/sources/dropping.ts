import type { Point } from '../../model/edits/nodes.ts';

/** Whether a drag holds something that becomes a reader: a file, or a project's data file or table. */
export function holdsSource({ types }: DataTransfer): boolean {
  return types.includes('Files');
}

/** `at` is where the node's corner goes on the canvas. Call it while the drop event is being handled. */
export function dropSource(transfer: DataTransfer, at: Point): void {
  console.log(transfer, at);
}
