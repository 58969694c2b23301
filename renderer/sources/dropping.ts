import type { DragEvent } from 'react';
import { z } from 'zod';
import type { Point } from '../../model/edits/nodes.ts';
import { attempt } from '../state/dialog.ts';
import { addDroppedFiles, addProjectFiles } from './adding-files.ts';
import { addTable } from './connections.ts';
import { readerAt } from './placing.ts';
import { addSchemaReader, applySchema } from './schemas.ts';

const SOURCE_DRAG_TYPE = 'application/x-millrace-source';

const draggedSource = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('file'), path: z.string() }),
  z.object({ kind: z.literal('table'), connection: z.string(), table: z.string() }),
  z.object({ kind: z.literal('schema'), name: z.string() }),
]);

/** What lets a row of the project panel be dragged to the canvas. */
export function dragging(source: z.infer<typeof draggedSource>) {
  return {
    draggable: true,
    onDragStart: ({ dataTransfer }: DragEvent) => dataTransfer.setData(SOURCE_DRAG_TYPE, JSON.stringify(source)),
  };
}

/** Whether a drag holds something that becomes a reader: a file, or a project's data file, table or schema. */
export function holdsSource({ types }: DataTransfer): boolean {
  return types.includes('Files') || types.includes(SOURCE_DRAG_TYPE);
}

/** `at` is where the node's corner goes on the canvas. Call it while the drop event is being handled. */
export function dropSource(transfer: DataTransfer, at?: Point): void {
  const [files, dragged] = [[...transfer.files], transfer.getData(SOURCE_DRAG_TYPE)];
  attempt(async () => {
    if (dragged === '') return addDroppedFiles(files, at);
    const source = draggedSource.parse(JSON.parse(dragged));
    if (source.kind === 'file') return addProjectFiles([source.path], at);
    if (source.kind === 'table') return addTable(source.connection, source.table, at);
    const reader = at && readerAt(at);
    if (reader === undefined) await addSchemaReader(source.name, at);
    else applySchema(source.name, reader);
  });
}
