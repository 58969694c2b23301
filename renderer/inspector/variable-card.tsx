import { X } from 'lucide-react';
import { formatPath, type Diagnostic } from '../../model/diagnostic.ts';
import { nameFault } from '../../model/edits/names.ts';
import { changeVariable, removeVariable, renameVariable } from '../../model/edits/variables.ts';
import type { Variable } from '../../model/job.ts';
import { parseType } from '../../model/values/column.ts';
import { DraftInput } from '../controls/draft-input.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { FieldProblems } from '../forms/field-problems.tsx';
import { TypePicker } from '../forms/type-picker.tsx';
import { editJob } from '../state/editing.ts';

interface Props {
  readonly name: string;
  readonly variable: Variable;
  readonly taken: readonly string[];
  readonly problems: readonly Diagnostic[];
}

export function VariableCard({ name, variable, taken, problems }: Props) {
  const change = (changed: Partial<Variable>, gesture?: string) =>
    editJob((job) => changeVariable(job, name, changed), { gesture });
  return (
    <div
      className="card variable"
      role="group"
      aria-label={`Variable ${name}`}
      data-path={formatPath(['context', name])}
    >
      <DraftInput
        className="input code"
        aria-label="Name"
        value={name}
        faultOf={(draft) => nameFault(draft, taken)}
        onCommit={(to) => editJob((job) => renameVariable(job, name, to))}
      />
      <div className="with-picker">
        <DraftInput
          aria-label="Type"
          value={variable.type}
          faultOf={(draft) => (parseType(draft) ? undefined : 'That is no type.')}
          onCommit={(type) => change({ type })}
        />
        <TypePicker label="Type" onChoose={(type) => change({ type })} />
      </div>
      <IconButton icon={X} label={`Remove ${name}`} onClick={() => editJob((job) => removeVariable(job, name))} />
      <div className="whole-row value-row">
        {variable.secret ? (
          <span className="muted grow">Asked for when the job runs</span>
        ) : (
          <textarea
            className="input code"
            aria-label="Value"
            placeholder="Value"
            rows={1}
            spellCheck={false}
            value={String(variable.value ?? '')}
            onChange={({ target }) => change({ value: target.value.replaceAll('\n', '') }, `value of ${name}`)}
          />
        )}
        <label className="check">
          <input
            type="checkbox"
            checked={variable.secret === true}
            onChange={({ target }) => change({ secret: target.checked || undefined })}
          />
          Secret
        </label>
      </div>
      {variable.description !== undefined && <p className="hint whole-row">{variable.description}</p>}
      <FieldProblems problems={problems} />
    </div>
  );
}
