import { useViewportStore } from '@xyflow/react';
import { Map, Maximize, Minus, Network, Plus, Redo2, Search, SquarePlus, StickyNote, Undo2 } from 'lucide-react';
import { memo } from 'react';
import { CommandButton } from '../commands/command-button.tsx';
import { JOB_COMMANDS } from '../commands/job-commands.ts';
import { start, tipOf } from '../commands/start.ts';
import { CANVAS_COMMANDS } from './canvas-commands.ts';
import { followPointer } from './view.ts';

const { add, note, find, zoomIn, zoomOut, actualSize, fit, tidy, minimap } = CANVAS_COMMANDS;

type Props = Readonly<Record<'canUndo' | 'canRedo' | 'isEmpty' | 'hasMinimap', boolean>>;

export const CanvasTools = memo(function CanvasTools({ canUndo, canRedo, isEmpty, hasMinimap }: Props) {
  const percent = useViewportStore(({ transform: [, , zoom] }) => Math.round(zoom * 100));
  return (
    // Nothing should be added beneath these.
    <div
      onPointerMove={(event) => {
        event.stopPropagation();
        followPointer(undefined);
      }}
    >
      <div className="floating history-tools" role="group" aria-label="History">
        <CommandButton icon={Undo2} command={JOB_COMMANDS.undo} disabled={!canUndo} />
        <CommandButton icon={Redo2} command={JOB_COMMANDS.redo} disabled={!canRedo} />
      </div>
      <div className="floating view-tools" role="group" aria-label="Adding, zoom and layout">
        <CommandButton icon={SquarePlus} command={add} />
        <CommandButton icon={StickyNote} command={note} />
        <CommandButton icon={Search} command={find} disabled={isEmpty} />
        <hr />
        <CommandButton icon={Minus} command={zoomOut} />
        <button className="zoom" title={tipOf(actualSize)} onClick={() => start(actualSize)}>
          {percent}%
        </button>
        <CommandButton icon={Plus} command={zoomIn} />
        <CommandButton icon={Maximize} command={fit} disabled={isEmpty} />
        <CommandButton icon={Network} command={tidy} disabled={isEmpty} />
        <CommandButton icon={Map} command={minimap} disabled={isEmpty} aria-pressed={hasMinimap} />
      </div>
    </div>
  );
});
