import { NodeResizeControl, type NodeProps } from '@xyflow/react';
import { useCanvas } from './canvas-store.ts';
import type { NoteNode } from './flow-elements.ts';
import { stopEditing, takeFocus } from './inline-name.tsx';
import { LEAST_NOTE, writeNote } from './note-actions.ts';
import { focusCanvas } from './view.ts';
import './note-card.css';

export function NoteCard({ data: { index, text } }: NodeProps<NoteNode>) {
  const isEditing = useCanvas(({ editing }) => editing?.note === index);
  return (
    <div className="note-card">
      {isEditing ? (
        <textarea
          className="nodrag nopan nowheel"
          aria-label="Note text"
          data-draft
          ref={takeFocus}
          defaultValue={text}
          onBlur={({ target }) => {
            writeNote(index, target.value);
            stopEditing();
          }}
          onKeyDown={({ key }) => {
            if (key === 'Escape') focusCanvas();
          }}
        />
      ) : (
        <p className={text === '' ? 'muted' : undefined}>{text === '' ? 'Double-click to write' : text}</p>
      )}
      <NodeResizeControl minWidth={LEAST_NOTE.width} minHeight={LEAST_NOTE.height} />
    </div>
  );
}
