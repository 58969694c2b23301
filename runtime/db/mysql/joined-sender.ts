// Updates, deletes or upserts a batch by joining the table to a temporary copy of the batch. The copy has the table's
// own types and collations, so keys match just as they would row by row.

import type { WritePlan } from '../driver.ts';
import { assignedColumns } from '../row-statements.ts';
import type { BatchSender } from './batches.ts';
import { changeRows, rowsInserter } from './change-rows.ts';
import { MAX_KEY_BYTES } from './create-table.ts';
import { StatementError } from './faults.ts';
import { quote, type Session } from './session.ts';
import type { StoredTable } from './stored-table.ts';

const ORDINAL = 'millrace_ordinal';

/** Undefined if the temporary table cannot be made, as for a user without that privilege. */
export async function joinedSender(
  session: Session,
  plan: WritePlan,
  stored: StoredTable,
  batchName: string,
): Promise<BatchSender | undefined> {
  const names = plan.columns.map(({ name }) => name);
  const [table, batch] = [quote(stored.name), quote(batchName)];
  const columns = names.map(quote).join(', ');
  const create = `create temporary table ${batch} (${ORDINAL} int not null default 0 primary key, key (${keyParts(plan, stored)}))
       engine = InnoDB select ${columns} from ${table} limit 0`;
  try {
    await session.run(create);
  } catch (error) {
    if (error instanceof StatementError) return undefined;
    throw error;
  }

  const fill = rowsInserter(session, batch, [ORDINAL, ...names]);
  const equal = (name: string) => `${table}.${quote(name)} = ${batch}.${quote(name)}`;
  const sameKey = plan.keys.map(equal).join(' and ');
  // A locking read sees what the change will see, and not the transaction's snapshot.
  const matching = `select distinct ${batch}.${ORDINAL} from ${batch} join ${table} on ${sameKey} for update`;
  const change =
    plan.action === 'delete'
      ? `delete ${table} from ${batch} join ${table} on ${sameKey}`
      : `update ${batch} join ${table} on ${sameKey} set ${assignedColumns(plan).map(equal).join(', ')}`;

  return async (rows) => {
    // Deleted rows would clog its index until the transaction ends. These two statements do not commit.
    await session.run(`drop temporary table ${batch}`);
    await session.run(create);
    await fill(rows.map(({ values }, ordinal) => ({ values: [String(ordinal), ...values] })));
    const [[keys] = []] = await session.select(
      `select count(distinct ${plan.keys.map(quote).join(', ')}) from ${batch}`,
    );
    // Two rows with one key must take effect one after the other.
    if (Number(keys) < rows.length) return undefined;

    const matched = new Set((await session.select(matching)).map(([cell]) => Number(cell)));
    const missed = rows.filter((_, ordinal) => !matched.has(ordinal));
    // If the insert is refused, the halves of the batch repeat this update, which does no harm.
    if (matched.size > 0) await changeRows(session, change);
    if (plan.action !== 'upsert' || missed.length === 0) return missed;
    const fresh = `${ORDINAL} not in (${[-1, ...matched].join()}) order by ${ORDINAL}`;
    await changeRows(session, `insert into ${table} (${columns}) select ${columns} from ${batch} where ${fresh}`);
    return [];
  };
}

/** With this index, a table that has none on the keys is scanned for each batch and not for each row. */
function keyParts({ keys }: WritePlan, { columns }: StoredTable): string {
  const longest = Math.floor(MAX_KEY_BYTES / 4 / keys.length);
  const part = (key: string) => {
    const { family = '', length = 0 } = columns.find(({ name }) => name === key) ?? {};
    return length > longest || /text|blob/.test(family) ? `${quote(key)}(${Math.min(length, longest)})` : quote(key);
  };
  return keys.map(part).join(', ');
}
