import { setSequential } from '../../model/edits/link-settings.ts';
import type { JobNode } from '../../model/job.ts';
import type { NodeOutline } from '../../model/outline.ts';
import { editJob } from '../state/editing.ts';

interface Props {
  readonly name: string;
  readonly node: JobNode;
  /** Absent while the check trails the edits. */
  readonly checked: NodeOutline | undefined;
}

export function SequentialSwitch({ name, node, checked }: Props) {
  const isForced = node.sequential !== true && checked?.sequential === true;
  return (
    <div className="field">
      <label className="check">
        <input
          type="checkbox"
          checked={node.sequential === true || isForced}
          disabled={isForced}
          onChange={({ target }) => editJob((job) => setSequential(job, name, target.checked))}
        />
        Sequential
      </label>
      <p className="hint">
        {isForced
          ? 'With these settings, the node needs all rows in one partition.'
          : 'Collects all rows into one partition.'}{' '}
        In DataStage: the execution mode.
      </p>
    </div>
  );
}
