import { Ellipsis, Workflow } from 'lucide-react';
import { Picker } from '../controls/picker.tsx';
import { attempt } from '../state/dialog.ts';
import { openJob } from '../state/job-files.ts';
import { nameOf } from '../state/open-job.ts';
import { deleteJob, duplicateJob, renameJob } from './job-actions.ts';

const ACTIONS = { 'Rename…': renameJob, 'Duplicate…': duplicateJob, 'Delete…': deleteJob };

export function JobRow({ file, isActive }: { file: string; isActive: boolean }) {
  const choices = Object.entries(ACTIONS).map(([label, action]) => ({
    label,
    choose: () => attempt(() => action(file)),
  }));
  return (
    <li className="side-line">
      <button className="side-row" title={file} aria-current={isActive} onClick={() => attempt(() => openJob(file))}>
        <Workflow />
        <span className="clip">{nameOf(file)}</span>
      </button>
      <div className="side-actions">
        <Picker className="icon-button" label={`Actions for the job ${nameOf(file)}`} choices={choices}>
          <Ellipsis />
        </Picker>
      </div>
    </li>
  );
}
