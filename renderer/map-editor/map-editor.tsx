import { Plus } from 'lucide-react';
import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef } from 'react';
import { useShallow } from 'zustand/shallow';
import { Message } from '../controls/message.tsx';
import type { OpenJob } from '../state/open-job.ts';
import { updateJob } from '../state/store.ts';
import { Board } from './board.tsx';
import { backToCanvas } from './cell-editing.ts';
import { useChecks, useFreshChecks } from './checks.ts';
import { ChoiceMenu } from './choice-menu.tsx';
import { sheetFor } from './edited-map.ts';
import { resetEditor, useEditor } from './editor-store.ts';
import { MapBar } from './map-bar.tsx';
import './map-editor.css';
import { fieldAt, mapProblems } from './map-problems.ts';
import { mapInEditor, openMapEditor } from './opening.ts';
import { ProblemStrip, showProblem } from './problem-strip.tsx';
import { addOutput } from './row-actions.ts';
import { useFreshSample } from './sample.ts';
import { rowAt, type Sheet } from './sheet.ts';

export default function MapEditor({ open, node }: { open: OpenJob; node: string }) {
  const sheet = sheetFor(open, node);
  const cells = useChecks((state) => state.cells);
  const { diagnostics } = open.outline;
  const problems = useMemo(() => mapProblems(sheet, cells, diagnostics, node), [sheet, cells, diagnostics, node]);
  useFreshChecks(open.text, node);
  useFreshSample(open, node);
  useSought(open, node, sheet);
  useLayoutEffect(() => resetEditor, []);
  useMakingWayForRuns(open);

  return (
    <main className="map-editor" aria-label={`Map ${node}`}>
      <MapBar node={node} />
      <div className="map-headings">
        <h2 className="heading">Inputs</h2>
        <h2 className="heading">Variables</h2>
        <div>
          <h2 className="heading">Outputs</h2>
          <button className="text-button" onClick={addOutput}>
            <Plus />
            Add output
          </button>
        </div>
      </div>
      <Board sheet={sheet} problems={problems} />
      <ProblemStrip sheet={sheet} problems={problems} />
      <Overlays />
    </main>
  );
}

function useSought({ file, sought }: OpenJob, node: string, sheet: Sheet): void {
  const land = useEffectEvent(() => {
    const { path = [], span } = sought ?? {};
    const row = rowAt(sheet, path);
    openMapEditor(node);
    if (row) showProblem({ row, field: fieldAt(row, path), span });
  });
  useEffect(() => {
    if (sought) land();
  }, [sought]);
  // Seeking something else has closed the editor, and it must not come back when that request is dropped.
  useEffect(
    () => () => updateJob(file, (open) => (open.sought && !mapInEditor(open) ? { editedMap: undefined } : {})),
    [file],
  );
}

/** The editor hides the panel in which a run or a comparison reports. */
function useMakingWayForRuns({ run, comparison }: OpenJob): void {
  const isBusy = run?.status === 'running' || comparison?.status === 'loading';
  const wasBusy = useRef(isBusy);
  useEffect(() => {
    if (isBusy && !wasBusy.current) backToCanvas();
    wasBusy.current = isBusy;
  }, [isBusy]);
}

function Overlays() {
  const { menu, drag, drop } = useEditor(
    useShallow((state) => ({ menu: state.menu, drag: state.drag, drop: state.drop })),
  );
  return (
    <>
      {menu && <ChoiceMenu key={menu.title} menu={menu} />}
      {drag && (
        <div className="map-ghost" style={{ translate: `${drag.x + 14}px ${drag.y + 12}px` }}>
          <code>{drag.label}</code>
          {drop && (
            <span data-tone={drop.apply ? 'hint' : 'error'}>
              <Message text={drop.title} />
            </span>
          )}
        </div>
      )}
    </>
  );
}
