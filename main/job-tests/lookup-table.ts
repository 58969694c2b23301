// The table behind a database lookup. A test puts its rows into a SQLite file, and the real lookup runs on that.

import { z } from 'zod';
import type { InputLink } from '../../components-lib/component.ts';
import { lookupDb } from '../../components-lib/combine/lookup-db.ts';
import { columnNamed, derived, namesOf } from '../../model/column-types.ts';
import { withoutEntries } from '../../model/edits/entries.ts';
import type { Table } from '../../model/job-tests/written-rows.ts';
import type { JobNode } from '../../model/job.ts';
import { columnList } from '../../model/setting-schemas.ts';
import type { TracedRow } from '../../model/trace.ts';
import { nameInSource, typeOf, type Column } from '../../model/values/column.ts';
import { openHandle } from '../../runtime/db/sqlite/library.ts';
import { valueEncoder } from '../../runtime/db/sqlite/value-encoder.ts';

const settings = z.object({
  keys: z.array(z.object({ column: z.string(), equals: z.string() })),
  columns: columnList,
  join: z.string().optional(),
});

export interface Lookup extends Readonly<z.infer<typeof settings>> {
  /** The link into it. */
  readonly input: string;
  /** The keys, then the other columns that it takes, by their names in the database. */
  readonly table: readonly Column[];
}

/** Undefined for a node of any other component. */
export function lookupOf(node: JobNode, input: InputLink): Lookup | undefined {
  if (node.component !== lookupDb.outline.name) return undefined;
  const { keys, columns } = settings.parse(node);
  const asKeys = keys.map(({ column, equals }) => derived(equals, columnNamed(input.columns, column).type));
  const taken = columns.map((column) => derived(nameInSource(column), column.type, column.nullable));
  const table = new Map([...asKeys, ...taken].map((column) => [column.name, column]));
  return { keys, columns, input: input.name, table: [...table.values()] };
}

/** Columns are stored under their positions, since SQLite takes names that differ in case for the same. */
export function lookingIn(file: string, node: JobNode, { keys, columns, table }: Lookup): JobNode {
  const stored = (name: string) => `c${namesOf(table).indexOf(name)}`;
  return {
    ...withoutEntries(node, ['query']),
    component: node.component,
    url: `sqlite:${file}`,
    table: 'given',
    keys: keys.map(({ column, equals }) => ({ column, equals: stored(equals) })),
    columns: columns.map((column) => ({ ...column, from: stored(nameInSource(column)) })),
  };
}

export function writeLookupTable(file: string, { columns, rows }: Table): void {
  const encoders = columns.map((column) => valueEncoder(typeOf(column), 'none'));
  const handle = openHandle(file);
  try {
    handle.exec(`pragma synchronous = off; begin; create table given (${columns.map((_, at) => `c${at}`).join()})`);
    const insert = handle.prepare(`insert into given values (${columns.map(() => '?').join()})`);
    for (const row of rows) {
      const cells = encoders.map((encode, at) => {
        const value = row[at] ?? null;
        return value === null ? null : encode(value);
      });
      insert.run(...cells);
    }
    handle.exec('commit');
  } finally {
    handle.close();
  }
}

/** The rows of the table that a lookup has found, going by what went in and what came out. */
export function foundRows(lookup: Lookup, input: readonly TracedRow[], output: readonly TracedRow[]): TracedRow[] {
  const { keys, columns } = lookup;
  const byKey = (rows: readonly TracedRow[]) => {
    const groups = new Map<string, TracedRow[]>();
    for (const row of rows) {
      const key = JSON.stringify(keys.map(({ column }) => row[column]));
      groups.set(key, [...(groups.get(key) ?? []), row]);
    }
    return groups;
  };
  const asked = byKey(input);
  const isMiss = (row: TracedRow) => columns.every(({ name }) => row[name] === null);
  const tableRow = (row: TracedRow) =>
    Object.fromEntries([
      ...keys.map(({ column, equals }) => [equals, row[column] ?? null] as const),
      ...columns.map((column) => [nameInSource(column), row[column.name] ?? null] as const),
    ]);
  return [...byKey(output)].flatMap(([key, rows]) => {
    // Each row that asked for the key got the same matches.
    const matches = rows.slice(0, rows.length / (asked.get(key)?.length ?? 1));
    return lookup.join !== 'inner' && matches.length === 1 && matches.every(isMiss) ? [] : matches.map(tableRow);
  });
}
