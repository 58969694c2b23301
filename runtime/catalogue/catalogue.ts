// Looks into a database without changing it: its tables, and the columns of a table or a query.

import type { Inference } from '../../model/inference.ts';
import type { Column } from '../../model/values/column.ts';
import { DatabaseError } from '../db/database-error.ts';
import type { Query } from '../db/driver.ts';
import { usableNames } from '../infer/column-names.ts';

export interface Table {
  readonly name: string;
  readonly isView: boolean;
  /** With the database's own names for their types. */
  readonly columns: readonly Pick<Column, 'name' | 'type'>[];
}

export interface Catalogue {
  tables(): Promise<Table[]>;
  quote(name: string): string;
  describe(query: Query): Promise<Inference>;
}

/** From rows of a table's name, whether it is a view, and a column's name and type, in order. */
export function tablesOf(rows: readonly (readonly string[])[]): Table[] {
  const tables = new Map<string, Table & { columns: Table['columns'][number][] }>();
  for (const [name = '', kind = '', column = '', type = ''] of rows) {
    const table = tables.get(name) ?? { name, isView: /view/i.test(kind), columns: [] };
    table.columns.push({ name: column, type });
    tables.set(name, table);
  }
  return [...tables.values()];
}

export function inferenceOf(found: readonly Column[], sample: Inference['sample']): Inference {
  const { named, notes } = usableNames(
    found.map(({ name }) => name),
    { goesByOrder: false, isEmpty: () => false },
  );
  const columns = named.map(({ field, name }): Column => {
    const { name: from = name, type = 'string', nullable } = found[field] ?? {};
    return { name, type, ...(nullable && { nullable }), ...(from !== name && from !== '' && { from }) };
  });
  if (columns.length === 0)
    throw new DatabaseError('the result has no column with a name of its own. Use "as" to name them.');
  return { columns, settings: {}, notes, sample };
}

/** A query for all of a table. It names the columns, so that one added later changes nothing. */
export function selectAll(catalogue: Catalogue, { name, columns }: Table): string {
  const names = columns.map((column) => catalogue.quote(column.name));
  const list = names.join(', ').length > 60 ? `\n  ${names.join(',\n  ')}` : ` ${names.join(', ')}`;
  return `select${list}\nfrom ${catalogue.quote(name)}`;
}

/** Gives a function that opens a session for one question, and closes it afterwards. */
export function perQuestion<Session extends { close(): Promise<unknown> }>(open: () => Promise<Session>) {
  return async <Result>(read: (session: Session) => Promise<Result>): Promise<Result> => {
    const session = await open();
    try {
      return await read(session);
    } finally {
      await session.close();
    }
  };
}
