// The SQL that writes one row, which databases share apart from how they quote a name.

import type { WritePlan } from './driver.ts';

export interface RowStatement {
  readonly sql: string;
  /** Puts a row's values in the order of the placeholders. */
  readonly arrange: <Bound>(values: readonly Bound[]) => (Bound | null)[];
}

export interface RowStatements {
  /** Updates or deletes by key. Undefined for a plain insert. */
  readonly change: RowStatement | undefined;
  /** For a row that `change` did not find. It takes the values as they are. Undefined for an update or a delete. */
  readonly insert: string | undefined;
}

/** `table` is quoted already. `modifier` follows the words `insert` and `update`. */
export function rowStatements(
  plan: WritePlan,
  table: string,
  quote: (name: string) => string,
  modifier = '',
): RowStatements {
  const { action, keys } = plan;
  const names = plan.columns.map(({ name }) => name);
  const assigned = assignedColumns(plan);
  const equal = (name: string) => `${quote(name)} = ?`;
  const where = `where ${keys.map(equal).join(' and ')}`;

  const statement = (sql: string, order: readonly string[]): RowStatement => {
    const indexes = order.map((name) => names.indexOf(name));
    return { sql, arrange: (values) => indexes.map((at) => values[at] ?? null) };
  };
  const insert = `insert${modifier} into ${table} (${names.map(quote).join(', ')}) values ${placeholders(names.length)}`;
  const update = `update${modifier} ${table} set ${assigned.map(equal).join(', ')} ${where}`;

  if (action === 'insert') return { change: undefined, insert };
  if (action === 'delete') return { change: statement(`delete from ${table} ${where}`, keys), insert: undefined };
  return { change: statement(update, [...assigned, ...keys]), insert: action === 'upsert' ? insert : undefined };
}

/** What an update sets. A row of nothing but keys sets those, since the statement must still tell if it is there. */
export function assignedColumns({ columns, keys }: WritePlan): readonly string[] {
  const others = columns.map(({ name }) => name).filter((name) => !keys.includes(name));
  return others.length > 0 ? others : keys;
}

/** `(?, ?, ?)` */
export function placeholders(count: number): string {
  return `(${Array<string>(count).fill('?').join(', ')})`;
}
