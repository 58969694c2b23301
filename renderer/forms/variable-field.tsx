// A context variable that a node sets.

import type { ComponentProps } from 'react';
import { withSection } from '../../model/edits/sections.ts';
import { IDENTIFIER } from '../../model/setting-schemas.ts';
import { editJob } from '../state/editing.ts';
import { Combobox } from './combobox.tsx';
import { useForm } from './form.ts';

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
  return <Combobox {...combobox} {...{ options, detail }} placeholder="Choose or name one" onCommit={commit} />;
}
