import { Undo2, X } from 'lucide-react';
import { formatPath, type Diagnostic } from '../../model/diagnostic.ts';
import { nameFault } from '../../model/edits/names.ts';
import { changeVariable, removeVariable, setEnvironmentValue } from '../../model/edits/variables.ts';
import type { Job, Variable } from '../../model/job.ts';
import { DraftInput } from '../controls/draft-input.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { FieldProblems } from '../forms/field-problems.tsx';
import { TypeField } from '../forms/type-field.tsx';
import { editJob } from '../state/editing.ts';
import { renameContextVariable } from '../state/renaming.ts';

interface Props {
  readonly job: Job;
  readonly name: string;
  readonly variable: Variable;
  readonly problems: readonly Diagnostic[];
}

export function VariableRow({ job, name, variable, problems }: Props) {
  const change = (changed: Partial<Variable>, gesture?: string) =>
    editJob((now) => changeVariable(now, name, changed), { gesture });
  const own = problems.filter(
    ({ node, link, path: [section, first, second] = [] }) =>
      (node ?? link) === undefined && (section === 'context' ? first : section === 'environments' && second) === name,
  );
  const retype = (type: string) =>
    change(variable.value === '' && !isText(type) ? { type, value: undefined } : { type });
  return (
    <div className="grid-row" role="group" aria-label={`Variable ${name}`} data-path={formatPath(['context', name])}>
      <div className="variable-head whole-row">
        <DraftInput
          className="input code"
          aria-label="Name"
          value={name}
          faultOf={(draft) => nameFault(draft, Object.keys(job.context ?? {}))}
          onCommit={(to) => renameContextVariable(name, to)}
        />
        <TypeField aria-label="Type" value={variable.type} onCommit={retype} />
        <label className="check">
          <input
            type="checkbox"
            checked={variable.secret === true}
            onChange={({ target }) => change({ secret: target.checked || undefined })}
          />
          Secret
        </label>
        <IconButton icon={X} label={`Remove ${name}`} onClick={() => editJob((now) => removeVariable(now, name))} />
      </div>
      {variable.secret ? (
        <p className="hint whole-row">Asked for when the job runs, and never saved.</p>
      ) : (
        <Values {...{ job, name, variable }} />
      )}
      <input
        className="input whole-row variable-description"
        aria-label={`Description of ${name}`}
        placeholder="Description"
        value={variable.description ?? ''}
        onChange={({ target }) => change({ description: target.value || undefined }, `description of ${name}`)}
      />
      <FieldProblems problems={own} />
    </div>
  );
}

const isText = (type: string) => type.startsWith('string');

function Values({ job, name, variable }: Omit<Props, 'problems'>) {
  // Only text can be empty. For any other type, an empty field is no value.
  const stored = (typed: string) => (typed === '' && !isText(variable.type) ? undefined : typed);
  const usual = String(variable.value ?? '');
  return (
    <>
      <div className="variable-value">
        <input
          className="input code"
          aria-label="Value"
          data-path={formatPath(['context', name, 'value'])}
          placeholder={variable.value === undefined ? 'none' : 'empty'}
          spellCheck={false}
          title={usual}
          value={usual}
          onChange={({ target }) =>
            editJob((now) => changeVariable(now, name, { value: stored(target.value) }), {
              gesture: `value of ${name}`,
            })
          }
        />
        {variable.value === '' && (
          <IconButton
            icon={Undo2}
            label={`Give ${name} no default`}
            onClick={() => editJob((now) => changeVariable(now, name, { value: undefined }))}
          />
        )}
      </div>
      {Object.entries(job.environments ?? {}).map(([environment, values]) => {
        const value = Object.hasOwn(values, name) ? String(values[name]) : undefined;
        const path = formatPath(['environments', environment, name]);
        const set = (to: string | undefined, gesture?: string) =>
          editJob((now) => setEnvironmentValue(now, environment, name, to), { gesture });
        return (
          <div key={environment} className="variable-value">
            <input
              className="input code"
              aria-label={`Value in ${environment}`}
              data-path={path}
              placeholder={value === undefined ? usual : 'empty'}
              spellCheck={false}
              title={value}
              value={value ?? ''}
              onChange={({ target }) => set(stored(target.value), path)}
            />
            {value !== undefined && (
              <IconButton icon={Undo2} label={`Use the default in ${environment}`} onClick={() => set(undefined)} />
            )}
          </div>
        );
      })}
    </>
  );
}
