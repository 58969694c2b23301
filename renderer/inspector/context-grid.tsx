import { Plus, X } from 'lucide-react';
import { useRef, type CSSProperties } from 'react';
import { flushSync } from 'react-dom';
import { formatPath, type Diagnostic } from '../../model/diagnostic.ts';
import {
  addEnvironment,
  addVariable,
  removeEnvironment,
  renameEnvironment,
  setEnvironmentValue,
} from '../../model/edits/variables.ts';
import type { Job } from '../../model/job.ts';
import { DraftInput } from '../controls/draft-input.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { Message } from '../controls/message.tsx';
import { editJob } from '../state/editing.ts';
import { VariableRow } from './variable-row.tsx';

/** The job's variables, each with its own value and one for each environment. */
export function ContextGrid({ job, problems }: { job: Job; problems: readonly Diagnostic[] }) {
  const section = useRef<HTMLElement>(null);
  const variables = Object.entries(job.context ?? {});
  const environments = Object.keys(job.environments ?? {});
  const strays = Object.entries(job.environments ?? {}).flatMap(([environment, values]) =>
    Object.keys(values)
      .filter((name) => !Object.hasOwn(job.context ?? {}, name))
      .map((name) => ({ environment, name })),
  );
  const add = (edit: (job: Job) => Job, nameField: string) => {
    flushSync(() => editJob(edit));
    const added = [...(section.current?.querySelectorAll<HTMLInputElement>(nameField) ?? [])].at(-1);
    added?.focus();
    added?.select();
  };
  const style: CSSProperties = { gridTemplateColumns: `repeat(${environments.length + 1}, minmax(96px, 1fr))` };

  return (
    <section className="list context" aria-label="Context variables" data-path="context" ref={section}>
      <h3 className="heading">Context variables</h3>
      <p className="hint">
        <Message text="Values that can change from run to run. Write `${name}` in a path, a URL or a table, `:name` in SQL and `context.name` in an expression." />
      </p>
      {variables.length + environments.length > 0 && (
        <div className="grid context-grid" style={style}>
          {environments.length > 0 && (
            <div className="grid-row environments">
              <span>Default</span>
              {environments.map((name, at) => (
                <EnvironmentHead key={at} name={name} taken={environments} />
              ))}
            </div>
          )}
          {variables.map(([name, variable], at) => (
            <VariableRow key={at} {...{ job, name, variable, problems }} />
          ))}
        </div>
      )}
      {strays.map(({ environment, name }) => (
        <p key={formatPath([environment, name])} className="field-problem" data-tone="error">
          <Message text={`\`${environment}\` has a value for \`${name}\`, which is no variable. `} />
          <button
            className="link-button"
            onClick={() => editJob((now) => setEnvironmentValue(now, environment, name, undefined))}
          >
            Remove it
          </button>
        </p>
      ))}
      <div className="list-actions">
        <button className="text-button" onClick={() => add(addVariable, '[aria-label=Name]')}>
          <Plus /> Add variable
        </button>
        <button className="text-button" onClick={() => add(addEnvironment, '.environments input')}>
          <Plus /> Add environment
        </button>
      </div>
    </section>
  );
}

function EnvironmentHead({ name, taken }: { name: string; taken: readonly string[] }) {
  const faultOf = (draft: string) => {
    if (draft.trim() === '' || draft === '__proto__') return 'Type a name.';
    return taken.includes(draft) ? `\`${draft}\` is taken.` : undefined;
  };
  return (
    <div data-path={formatPath(['environments', name])}>
      <DraftInput
        aria-label={`Name of environment ${name}`}
        value={name}
        faultOf={faultOf}
        onCommit={(to) => editJob((job) => renameEnvironment(job, name, to))}
      />
      <IconButton
        icon={X}
        label={`Remove environment ${name}`}
        onClick={() => editJob((job) => removeEnvironment(job, name))}
      />
    </div>
  );
}
