// Readers that come from a source, and what inference changes in one.

import type { Answer, Inference } from '../inference.ts';
import type { Job, JobNode } from '../job.ts';
import { baseName } from '../project-paths.ts';
import { nameInSource } from '../values/column.ts';
import { camelCase, freeName, upperFirst } from './names.ts';
import { moveNodes, type Point } from './nodes.ts';
import { itemsOf, textAt, withValueAt } from './setting-values.ts';
import { setSetting, withColumnType } from './settings.ts';

export interface NewReader {
  /** The file or the table, which it is named after. */
  readonly source: string;
  readonly node: JobNode;
}

/** `orders-2024` for `data/orders-2024.csv.gz`. */
export function stemOf(source: string): string {
  return baseName(source).replace(/(?<=.)\.[a-z]\w{1,3}(\.gz)?$/i, '');
}

/** `readOrders2024` for `data/orders-2024.csv.gz`. */
export function readerName(source: string): string {
  const stem = stemOf(source);
  const words = camelCase(stem === stem.toUpperCase() ? stem.toLowerCase() : stem).replace(/\P{ID_Continue}/gu, '');
  return `read${upperFirst(words) || 'File'}`;
}

export function addReader(job: Job, { source, node }: NewReader, at: Point): { job: Job; name: string } {
  const name = freeName(readerName(source), Object.keys(job.nodes));
  return { job: moveNodes({ ...job, nodes: { ...job.nodes, [name]: node } }, { [name]: at }), name };
}

/** A column that the user has renamed keeps its name, since the rest of the job reads it by that. */
export function withInference(
  job: Job,
  node: string,
  { columns, settings }: Pick<Inference, 'columns' | 'settings'>,
): Job {
  const renamed = new Map(
    itemsOf(job.nodes[node]?.columns).map((item) => [textAt(item, ['from']), textAt(item, ['name'])]),
  );
  const taken = columns.filter((column) => !renamed.has(nameInSource(column))).map(({ name }) => name);
  const kept = columns.map((column) => {
    const from = nameInSource(column);
    const name = renamed.get(from);
    return name === undefined || taken.includes(name) ? column : { ...column, name, from };
  });
  return withSettings(job, node, { ...settings, columns: kept });
}

export function withAnswer(job: Job, node: string, column: string, { column: typed, settings }: Answer): Job {
  const columns = itemsOf(job.nodes[node]?.columns).map((item) => {
    if (textAt(item, ['name']) !== column && textAt(item, ['from']) !== column) return item;
    return withValueAt(withColumnType(item, typed.type), ['format'], typed.format);
  });
  return withSettings(job, node, { ...settings, columns });
}

function withSettings(job: Job, node: string, settings: Readonly<Record<string, unknown>>): Job {
  return Object.entries(settings).reduce((edited, [key, value]) => setSetting(edited, node, [key], value), job);
}
