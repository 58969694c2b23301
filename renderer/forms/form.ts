// What every field of a node's form can know.

import { createContext, use } from 'react';
import { applies, type NodeSettings } from '../../model/applying-settings.ts';
import { formatPath, type SettingPath } from '../../model/diagnostic.ts';
import { componentOf } from '../../model/edits/link-lists.ts';
import { linksInto } from '../../model/edits/links.ts';
import { itemsOf, textAt, valueAt } from '../../model/edits/setting-values.ts';
import type { Job } from '../../model/job.ts';
import type { ComponentOutline } from '../../model/outline.ts';
import type { SettingMark, SettingSchema } from '../../model/setting-schemas.ts';
import type { Column } from '../../model/values/column.ts';
import type { OpenJob } from '../state/open-job.ts';
import { checkedProblems, isError, type Problem } from '../state/problems.ts';
import { isColumnList, propertiesOf } from './schema-reading.ts';

export interface FieldProps {
  readonly schema: SettingSchema;
  readonly path: SettingPath;
  readonly value: unknown;
  readonly label: string;
  /** An optional setting that is emptied leaves the file. */
  readonly isRequired: boolean;
}

export interface Form {
  readonly node: string;
  readonly component: ComponentOutline | undefined;
  readonly settings: NodeSettings;
  readonly problems: readonly Problem[];
  readonly variables: NonNullable<Job['context']>;
  /** The columns that a setting can name. */
  columnsFor(mark: SettingMark | undefined, path: SettingPath): readonly Column[];
  linksInto(ports: readonly string[]): string[];
  /** The other nodes that have this component. */
  nodesWith(component: string): string[];
}

export const FormContext = createContext<Form | undefined>(undefined);

export function useForm(): Form {
  const form = use(FormContext);
  if (form === undefined) throw new Error('A field must be inside a form.');
  return form;
}

export function formOf(job: Job, open: OpenJob, components: readonly ComponentOutline[], name: string): Form {
  const node = job.nodes[name];
  const component = componentOf(job, components, name);
  const columnsOn = (link: string) => open.outline.links[link]?.columns ?? [];
  const into = (ports: readonly string[]) => linksInto(job, components, name, ports);
  const enclosingLink = (path: SettingPath): string | undefined =>
    textAt(node, [...path, 'link']) ?? (path.length > 0 ? enclosingLink(path.slice(0, -1)) : undefined);
  const ownColumns = () =>
    propertiesOf(component?.settings ?? {})
      .filter(({ schema }) => isColumnList(schema))
      .flatMap(({ key }) => itemsOf(node?.[key]))
      .map((item) => ({ name: textAt(item, ['name']) ?? '', type: textAt(item, ['type']) ?? '' }));

  return {
    node: name,
    component,
    settings: { schema: component?.settings ?? {}, values: node, columns: into(['in']).flatMap(columnsOn) },
    problems: checkedProblems(open).filter(
      (problem) => problem.node === name && problem.link === undefined && isError(problem),
    ),
    variables: job.context ?? {},
    linksInto: into,
    nodesWith: (wanted) =>
      Object.keys(job.nodes).filter((other) => other !== name && job.nodes[other]?.component === wanted),
    columnsFor(mark, path) {
      if (mark?.role === 'link-column') return columnsOn(enclosingLink(path) ?? '');
      const columns = mark?.role === 'column' ? into(mark.of).flatMap(columnsOn) : ownColumns();
      return [...new Map(columns.map((column) => [column.name, column])).values()];
    },
  };
}

/** A setting has a field where it applies, and wherever it has a value or a problem. */
export function isShown(form: Form, path: SettingPath): boolean {
  return applies(form.settings, path) || isInUse(form, path);
}

export function isInUse(form: Form, path: SettingPath): boolean {
  return valueAt(form.settings.values, path) !== undefined || problemsAt(form, path).length > 0;
}

/** A grid has a column for a key if any of its items would show that. */
export function isShownInList(form: Form, { path, value }: FieldProps, key: string): boolean {
  return [0, ...itemsOf(value).keys()].some((at) => isShown(form, [...path, at, key]));
}

/** The problems at or below `path`, but for those below the `drawn` members, which show their own. */
export function problemsAt(form: Form, path: SettingPath, drawn: SettingPath = []): Problem[] {
  return form.problems.filter(
    ({ path: at = [] }) =>
      path.every((step, depth) => at[depth] === step) && !drawn.some((step) => at[path.length] === step),
  );
}

/** A field that only waits to be filled in is not marked. */
export function isInvalid(problems: readonly Problem[]): boolean {
  return problems.some(({ isNextStep }) => !isNextStep);
}

/** Under its field, a problem need not say where it is, and the user knows the setting by its label. */
export function labelledProblems(form: Form, path: SettingPath, label: string, drawn?: SettingPath): Problem[] {
  const place = `In \`${form.node}\`, \`${formatPath(path)}\``;
  return problemsAt(form, path, drawn).map((one) => ({ ...one, message: one.message.replace(place, () => label) }));
}
