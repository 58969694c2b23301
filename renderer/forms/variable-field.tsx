// A context variable that a node sets.

import type { ComponentProps } from 'react';
import { withSection } from '../../model/edits/sections.ts';
import { changeVariable } from '../../model/edits/variables.ts';
import { IDENTIFIER } from '../../model/setting-schemas.ts';
import { editJob } from '../state/editing.ts';
import { Combobox } from './combobox.tsx';
import { useForm } from './form.ts';
import { TypeField } from './type-field.tsx';

type Props = Omit<ComponentProps<typeof Combobox>, 'options'>;

/** A new name is declared as text, which spares the way to the job's context and back. */
export function VariableField({ onCommit, ...combobox }: Props) {
  const { variables } = useForm();
  const options = Object.entries(variables).map(([value, { type }]) => ({ value, detail: type }));
  function commit(name: string): void {
    if (IDENTIFIER.test(name) && !Object.hasOwn(variables, name) && name !== '__proto__') {
      editJob((job) => withSection(job, 'context', { ...job.context, [name]: { type: 'string' } }));
    }
    onCommit(name);
  }
  const detail = options.find(({ value }) => value === combobox.value)?.detail;
  return <Combobox {...combobox} {...{ options, detail }} placeholder="Name" onCommit={commit} />;
}

/** The type and the own value of the variable that a setting names, which are otherwise edited in the job's context. */
export function VariableDeclaration({ name }: { name: unknown }) {
  const { variables } = useForm();
  if (typeof name !== 'string' || !Object.hasOwn(variables, name)) return null;
  const { type = '', value = '', secret } = variables[name] ?? {};
  const setValue = (typed: string) =>
    editJob((job) => changeVariable(job, name, { value: typed || undefined }), { gesture: `value of ${name}` });
  return (
    <div className="variable-declaration">
      <span className="hint" aria-hidden>
        Its type
      </span>
      <span className="hint" aria-hidden>
        Its own value
      </span>
      <TypeField
        aria-label={`Type of ${name}`}
        value={type}
        onCommit={(chosen) => editJob((job) => changeVariable(job, name, { type: chosen }))}
      />
      <input
        className="input code"
        aria-label={`Own value of ${name}`}
        placeholder="none"
        spellCheck={false}
        disabled={secret}
        value={String(value)}
        onChange={({ target }) => setValue(target.value)}
      />
    </div>
  );
}
