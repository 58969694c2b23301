import type { Value } from '../../../model/values/column.ts';
import { RowError } from '../../../model/values/row-error.ts';
import type { TableColumn, WritePlan } from '../driver.ts';

/** Gives what a driver binds for a value. Throws a RowError if the table's column would change that value. */
export type ValueEncoder<Bound> = (value: NonNullable<Value>) => Bound;

/** The function gives the values to bind, or the reason why the row is refused. */
export function rowEncoder<Bound>(
  plan: WritePlan,
  encoderFor: (column: TableColumn) => ValueEncoder<Bound>,
): (values: readonly Value[]) => (Bound | null)[] | string {
  const fields = plan.columns.map((column) => ({
    name: column.name,
    encode: encoderFor(column),
    findsRow: plan.action !== 'insert' && plan.keys.includes(column.name),
  }));

  return (values) => {
    const bound: (Bound | null)[] = [];
    for (const { name, encode, findsRow } of fields) {
      const value = values[bound.length] ?? null;
      if (value === null && findsRow) return `column \`${name}\`: a key cannot be null`;
      try {
        bound.push(value === null ? null : encode(value));
      } catch (error) {
        if (!(error instanceof RowError)) throw error;
        return `column \`${name}\`: ${error.message}`;
      }
    }
    return bound;
  };
}
