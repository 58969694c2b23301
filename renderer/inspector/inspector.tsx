import { MoveHorizontal, Trash2 } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { Job } from '../../model/job.ts';
import { remove } from '../canvas/canvas-actions.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { focusSetting } from '../forms/focus-setting.ts';
import { LinkPanel } from '../link-panel/link-panel.tsx';
import type { OpenJob } from '../state/open-job.ts';
import { JobInspector } from './job-inspector.tsx';
import { NodeInspector } from './node-inspector.tsx';
import { SelectionInspector } from './selection-inspector.tsx';
import { TriggerInspector } from './trigger-inspector.tsx';
import '../forms/forms.css';
import './inspector.css';

export function Inspector({ open, onToggleWidth }: { open: OpenJob; onToggleWidth: () => void }) {
  const panel = useRef<HTMLElement>(null);
  const { job, selection, sought, view } = open;
  const selected = selection.nodes.length + selection.links.length + selection.triggers.length;

  useEffect(() => {
    if (panel.current && sought && view === 'canvas') focusSetting(panel.current, sought);
  }, [sought, view]);

  return (
    <aside className="inspector" aria-label="Inspector" ref={panel}>
      <div className="inspector-tools">
        {selected > 0 && <IconButton icon={Trash2} label="Delete" onClick={() => remove()} />}
        <IconButton icon={MoveHorizontal} label="Widen or narrow the inspector" onClick={onToggleWidth} />
      </div>
      {job === undefined && (
        <p className="empty">The job file is damaged. Mend the marked place, and the canvas comes back.</p>
      )}
      {job && (selected > 1 ? <SelectionInspector open={open} job={job} /> : formFor(open, job))}
    </aside>
  );
}

function formFor(open: OpenJob, job: Job): ReactNode {
  const {
    nodes: [node],
    links: [link],
    triggers: [trigger],
  } = open.selection;
  if (node !== undefined) return <NodeInspector key={node} open={open} job={job} name={node} />;
  if (link !== undefined) return <LinkPanel key={link} open={open} job={job} name={link} />;
  if (trigger !== undefined) return <TriggerInspector open={open} job={job} index={trigger} />;
  return <JobInspector open={open} job={job} />;
}
