// What every field of a node's form can know and do.

import { createContext, use } from 'react';
import { formatPath, type Diagnostic, type SettingPath } from '../../model/diagnostic.ts';
import { componentOf, linkListsOf } from '../../model/edits/link-lists.ts';
import { linksInto } from '../../model/edits/links.ts';
import type { RowColumn } from '../../model/edits/mapped-columns.ts';
import { textAt } from '../../model/edits/setting-values.ts';
import { declaredPorts, setSetting } from '../../model/edits/settings.ts';
import type { Job } from '../../model/job.ts';
import type { ComponentOutline, JobOutline } from '../../model/outline.ts';
import type { SettingMark, SettingSchema } from '../../model/setting-schemas.ts';
import { editJob } from '../state/editing.ts';
import { isError } from '../state/problems.ts';

export interface FieldProps {
  readonly schema: SettingSchema;
  readonly path: SettingPath;
  readonly value: unknown;
  readonly label: string;
  /** An optional setting that is emptied leaves the file. */
  readonly isRequired: boolean;
}

export interface Form {
  readonly problems: readonly Diagnostic[];
  /** The columns that the node's expressions can read. */
  readonly readable: readonly RowColumn[];
  readonly variables: readonly string[];
  readonly declaredPorts: readonly string[];
  /** The columns or the links that a marked setting can name. */
  choicesFor(mark: SettingMark, path: SettingPath): string[];
  change(path: SettingPath, value: unknown): void;
  /** As `change`, but undone together with the keys before it. */
  type(path: SettingPath, value: unknown): void;
}

export const FormContext = createContext<Form | undefined>(undefined);

export function useForm(): Form {
  const form = use(FormContext);
  if (form === undefined) throw new Error('A field must be inside a form.');
  return form;
}

export function formOf(job: Job, outline: JobOutline, components: readonly ComponentOutline[], name: string): Form {
  const node = job.nodes[name];
  const columnsOn = (link: string) => outline.links[link]?.columns?.map((column) => column.name) ?? [];
  const into = (ports?: readonly string[]) => linksInto(job, components, name, ports);
  // A node whose settings name links also names its rows by them.
  const namesLinks = linkListsOf(componentOf(job, components, name)).length > 0;
  const enclosingLink = (path: SettingPath): string | undefined =>
    textAt(node, [...path, 'link']) ?? (path.length > 0 ? enclosingLink(path.slice(0, -1)) : undefined);

  return {
    problems: outline.diagnostics.filter(
      (problem) => problem.node === name && problem.link === undefined && isError(problem),
    ),
    readable: into().flatMap((link) => columnsOn(link).map((column) => ({ row: namesLinks ? link : 'row', column }))),
    variables: Object.keys(job.context ?? {}),
    declaredPorts: node ? declaredPorts(node) : [],
    choicesFor(mark, path) {
      if (mark.role === 'link') return into(mark.of);
      if (mark.role === 'column') return [...new Set(into(mark.of).flatMap(columnsOn))];
      return mark.role === 'link-column' ? columnsOn(enclosingLink(path) ?? '') : [];
    },
    change: (path, value) => editJob((now) => setSetting(now, name, path, value)),
    type: (path, value) =>
      editJob((now) => setSetting(now, name, path, value), { gesture: formatPath([name, ...path]) }),
  };
}

/** The problems at or below `path`, but for those below the `drawn` members, which show their own. */
export function problemsAt(form: Form, path: SettingPath, drawn: SettingPath = []): Diagnostic[] {
  return form.problems.filter(
    ({ path: at = [] }) =>
      path.every((step, depth) => at[depth] === step) && !drawn.some((step) => at[path.length] === step),
  );
}
