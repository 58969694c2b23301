// Schemas that the project keeps, for more than one reader.

import { parseResponse } from 'hono/client';
import { withoutEntries } from '../../model/edits/entries.ts';
import { componentOf } from '../../model/edits/link-lists.ts';
import type { Point } from '../../model/edits/nodes.ts';
import { isRecord, itemsOf } from '../../model/edits/setting-values.ts';
import { plainColumns } from '../../model/setting-schemas.ts';
import { changeSetting } from '../forms/form-edits.ts';
import { ask } from '../state/dialog.ts';
import { activeJob, projectFolder, useStudio } from '../state/store.ts';
import { selectedReader } from './inferring.ts';
import { jobForSource, placeReaders } from './placing.ts';
import { refreshSources, sourcesApi, useSources } from './source-store.ts';

const COLUMN_KEYS = Object.keys(plainColumns.element.shape);

async function store(name: string, columns: ReturnType<typeof plainColumns.parse> | null): Promise<void> {
  const json = { folder: projectFolder(), name, columns };
  useSources.setState({ saved: await parseResponse(sourcesApi.saved.schema.$put({ json })) });
}

export async function saveSchema(node: string): Promise<void> {
  const { data: columns } = plainColumns.safeParse(activeJob()?.job?.nodes[node]?.columns);
  if (columns === undefined) throw new Error('A schema needs columns, each with a name and a type.');
  let name = '';
  const choice = await ask({
    title: 'Save the schema',
    message: 'The project keeps these columns, to apply to other readers.',
    fields: [{ label: 'Name', initial: node.replace(/^read(\p{Lu})/u, (_, first: string) => first.toLowerCase()) }],
    choices: ['Save'],
    accept([typed = '']) {
      name = typed.trim();
      if (name === '') throw new Error('Type a name.');
    },
  });
  if (choice === undefined) return;
  await refreshSources();
  const isTaken = Object.hasOwn(useSources.getState().saved?.schemas ?? {}, name);
  if (isTaken && !(await ask({ title: `Replace the schema ${name}?`, choices: ['Replace'] }))) return;
  await store(name, columns);
}

export async function removeSchema(name: string): Promise<void> {
  const message = 'Readers that it was applied to keep their columns.';
  if (await ask({ title: `Remove the schema ${name}?`, message, choices: ['Remove'] })) await store(name, null);
}

export function applySchema(name: string, node: string): void {
  const columns = useSources.getState().saved?.schemas?.[name];
  const job = activeJob()?.job;
  if (columns === undefined || job === undefined) return;
  const known = componentOf(job, useStudio.getState().components, node)?.settings.properties?.columns?.items;
  const old = itemsOf(job.nodes[node]?.columns).filter(isRecord);
  // A column keeps what only its format knows, such as its width, and takes nothing that its format does not know.
  const fitted = columns.map((column) => {
    const own = withoutEntries(old.find(({ name: other }) => other === column.name) ?? {}, COLUMN_KEYS);
    return { ...withoutEntries(column, known?.properties?.from ? [] : ['from']), ...own };
  });
  changeSetting(node, ['columns'], fitted);
}

/** Makes a reader with these columns, whose file is still to be chosen. */
export async function addSchemaReader(name: string, at?: Point): Promise<void> {
  const columns = useSources.getState().saved?.schemas?.[name];
  if (columns === undefined) return;
  const node = { component: 'read-csv', path: '', columns };
  placeReaders(await jobForSource(name), [{ source: name, node, notes: [] }], at);
}

/** Applies a schema to the selected reader, or else makes a reader of it. */
export async function takeSchema(name: string): Promise<void> {
  const node = selectedReader(activeJob());
  if (node === undefined) await addSchemaReader(name);
  else applySchema(name, node);
}
