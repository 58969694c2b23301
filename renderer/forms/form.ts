// What every field of a node's form can know and do.

import { createContext, use } from 'react';
import { formatPath, type Diagnostic, type SettingPath } from '../../model/diagnostic.ts';
import { withColumnsAndCells } from '../../model/edits/fixed-rows.ts';
import { componentOf } from '../../model/edits/link-lists.ts';
import { linksInto } from '../../model/edits/links.ts';
import { itemsOf, textAt, valueAt } from '../../model/edits/setting-values.ts';
import { setSetting, withColumnType } from '../../model/edits/settings.ts';
import type { Job } from '../../model/job.ts';
import type { ComponentOutline, JobOutline } from '../../model/outline.ts';
import type { SettingMark, SettingSchema } from '../../model/setting-schemas.ts';
import type { Column } from '../../model/values/column.ts';
import { foreignSettings } from '../../model/values/generated-column.ts';
import { editJob } from '../state/editing.ts';
import { isError } from '../state/problems.ts';
import { isCellTable, isColumnList, propertiesOf } from './schema-reading.ts';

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
  readonly problems: readonly Diagnostic[];
  readonly variables: NonNullable<Job['context']>;
  /** The columns that a setting can name. */
  columnsFor(mark: SettingMark | undefined, path: SettingPath): readonly Column[];
  linksInto(ports: readonly string[]): string[];
  nodesWith(component: string): string[];
}

export const FormContext = createContext<Form | undefined>(undefined);

export function useForm(): Form {
  const form = use(FormContext);
  if (form === undefined) throw new Error('A field must be inside a form.');
  return form;
}

export function formOf(job: Job, outline: JobOutline, components: readonly ComponentOutline[], name: string): Form {
  const node = job.nodes[name];
  const component = componentOf(job, components, name);
  const columnsOn = (link: string) => outline.links[link]?.columns ?? [];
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
    problems: outline.diagnostics.filter(
      (problem) => problem.node === name && problem.link === undefined && isError(problem),
    ),
    variables: job.context ?? {},
    linksInto: into,
    nodesWith: (wanted) => Object.keys(job.nodes).filter((other) => job.nodes[other]?.component === wanted),
    columnsFor(mark, path) {
      if (mark?.role === 'link-column') return columnsOn(enclosingLink(path) ?? '');
      const columns = mark?.role === 'column' ? into(mark.of).flatMap(columnsOn) : ownColumns();
      return [...new Map(columns.map((column) => [column.name, column])).values()];
    },
  };
}

export function changeSetting(node: string, path: SettingPath, value: unknown): void {
  editJob((job) => setSetting(job, node, path, value));
}

/** As `changeSetting`, but undone together with the keys before it. */
export function typeSetting(node: string, path: SettingPath, value: unknown): void {
  editJob((job) => setSetting(job, node, path, value), { gesture: formatPath([node, ...path]) });
}

/** Changes a list as it is now, which may be newer than what is drawn. */
export function changeList(
  node: string,
  path: SettingPath,
  change: (items: readonly unknown[]) => readonly unknown[],
  isRequired: boolean,
): void {
  editJob((job, components) => {
    const items = change(itemsOf(valueAt(job.nodes[node], path)));
    const rows = componentOf(job, components, node)?.settings.properties?.rows;
    if (path.join() === 'columns' && isCellTable(rows ?? {})) return withColumnsAndCells(job, node, items);
    return setSetting(job, node, path, items.length > 0 || isRequired ? items : undefined);
  });
}

export function setColumnType(node: string, column: SettingPath, type: string): void {
  editJob((job) => setSetting(job, node, column, withColumnType(valueAt(job.nodes[node], column), type)));
}

/** The settings of the generator that it had go with it. */
export function setGenerator(node: string, column: SettingPath, generator: string): void {
  editJob((job) =>
    foreignSettings(generator).reduce(
      (edited, key) => setSetting(edited, node, [...column, key], undefined),
      setSetting(job, node, [...column, 'generator'], generator),
    ),
  );
}

/** The problems at or below `path`, but for those below the `drawn` members, which show their own. */
export function problemsAt(form: Form, path: SettingPath, drawn: SettingPath = []): Diagnostic[] {
  return form.problems.filter(
    ({ path: at = [] }) =>
      path.every((step, depth) => at[depth] === step) && !drawn.some((step) => at[path.length] === step),
  );
}

/** Under its field, a problem need not say where it is, and the user knows the setting by its label. */
export function labelledProblems(form: Form, path: SettingPath, label: string): Diagnostic[] {
  const place = `In \`${form.node}\`, \`${formatPath(path)}\``;
  return problemsAt(form, path).map((one) => ({ ...one, message: one.message.replace(place, () => label) }));
}
