import { useReactFlow, useViewport, type FitViewOptions } from '@xyflow/react';
import { Maximize, Minus, Network, Plus, Redo2, Undo2 } from 'lucide-react';
import { IconButton } from '../controls/icon-button.tsx';
import { redo, undo } from '../state/editing.ts';
import type { OpenJob } from '../state/open-job.ts';
import { tidy } from './canvas-actions.ts';

/** Leaves room for the floating controls and for the tint around a subjob. */
export const FIT: FitViewOptions = { maxZoom: 1, padding: { x: '34px', top: '96px', bottom: '72px' } };

export function CanvasTools({ open, isEmpty }: { open: OpenJob; isEmpty: boolean }) {
  const flow = useReactFlow();
  const { zoom } = useViewport();
  const tidyAndFit = () => {
    tidy();
    requestAnimationFrame(() => void flow.fitView(FIT));
  };
  return (
    <>
      <div className="floating history-tools" role="group" aria-label="History">
        <IconButton icon={Undo2} label="Undo" disabled={open.past.length === 0} onClick={undo} />
        <IconButton icon={Redo2} label="Redo" disabled={open.future.length === 0} onClick={redo} />
      </div>
      <div className="floating view-tools" role="group" aria-label="Zoom and layout">
        <IconButton icon={Minus} label="Zoom out" onClick={() => void flow.zoomOut()} />
        <span>{Math.round(zoom * 100)}%</span>
        <IconButton icon={Plus} label="Zoom in" onClick={() => void flow.zoomIn()} />
        <IconButton icon={Maximize} label="Fit the job" disabled={isEmpty} onClick={() => void flow.fitView(FIT)} />
        <IconButton icon={Network} label="Lay out automatically" disabled={isEmpty} onClick={tidyAndFit} />
      </div>
    </>
  );
}
