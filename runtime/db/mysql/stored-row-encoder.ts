import type { Value } from '../../../model/values/column.ts';
import type { TableColumn, WritePlan } from '../driver.ts';
import { rowEncoder, type ValueEncoder } from '../values/row-encoder.ts';
import { storedColumn } from '../write-plan.ts';
import type { StoredColumn, StoredTable } from './stored-table.ts';

/** The function gives what to send for a row of the table, or the reason why the row is refused. */
export function storedRowEncoder<Sent>(
  plan: WritePlan,
  stored: StoredTable,
  encoderFor: (column: TableColumn, target: StoredColumn) => ValueEncoder<Sent>,
): (values: readonly Value[]) => (Sent | null)[] | string {
  const asGiven = rowEncoder(plan, (column) => encoderFor(column, storedColumn(stored, column.name)));
  // To a plain INSERT, 0 asks for the next number.
  const adds = plan.convert && (plan.action === 'insert' || plan.action === 'upsert');
  const counter = adds ? plan.columns.findIndex(({ name }) => storedColumn(stored, name).isAutoIncrement) : -1;
  const encode: typeof asGiven =
    counter < 0 ? asGiven : (values) => asGiven(values[counter] === 0 ? values.with(counter, null) : values);
  // Given a null for one of these, a server may store the present time, with no warning.
  const timestamps = plan.columns
    .map(({ name }, at) => ({ at, ...storedColumn(stored, name) }))
    .filter(({ family, isNullable }) => family === 'timestamp' && !isNullable && !stored.hasTriggers);
  if (timestamps.length === 0) return encode;
  return (values) => {
    const missing = timestamps.find(({ at }) => values[at] === null);
    return missing === undefined ? encode(values) : `Column '${missing.name}' cannot be null`;
  };
}
