import { Zap } from 'lucide-react';
import { setTriggerOutcome } from '../../model/edits/triggers.ts';
import type { Job } from '../../model/job.ts';
import { triggerProblems } from '../canvas/flow-elements.ts';
import { FieldProblems } from '../forms/field-problems.tsx';
import { editJob } from '../state/editing.ts';
import type { OpenJob } from '../state/open-job.ts';

export function TriggerInspector({ open, job, index }: { open: OpenJob; job: Job; index: number }) {
  const trigger = job.triggers?.[index];
  if (trigger === undefined) return null;
  return (
    <>
      <header>
        <span className="component-icon" data-tone="trigger">
          <Zap />
        </span>
        <h2 className="title">Trigger</h2>
      </header>
      <div className="inspector-body">
        <label className="field">
          <span className="message">
            Start the subjob of <code>{trigger.to}</code> when that of <code>{trigger.from}</code>
          </span>
          <select
            className="input"
            value={trigger.on}
            onChange={({ target }) =>
              editJob((now) => setTriggerOutcome(now, index, target.value === 'ok' ? 'ok' : 'error'))
            }
          >
            <option value="ok">has succeeded</option>
            <option value="error">has failed</option>
          </select>
        </label>
        <FieldProblems problems={triggerProblems(open.outline.diagnostics, index)} />
      </div>
    </>
  );
}
