// Chooses the fastest way to write to a table that gives the same result as writing row by row.

import { showValue } from '../../../model/values/row-error.ts';
import { DatabaseError } from '../database-error.ts';
import type { TableWriter, WritePlan } from '../driver.ts';
import { rowEncoder } from '../values/row-encoder.ts';
import { noteMissingIndex, storedColumn } from '../write-plan.ts';
import { batchArrays, batchTable, inBatch, type Destination, type WrittenColumn } from './batch-sql.ts';
import { batchWriter, Setback, type BatchSender } from './batches.ts';
import type { MoneyFormat } from './cells.ts';
import { insertSender } from './insert-sender.ts';
import { joinedSender } from './joined-sender.ts';
import { rowSender } from './row-sender.ts';
import type { Session } from './session.ts';
import type { StoredIndex, StoredTable } from './stored-table.ts';
import { convertingEncoder, needsServerCheck, valueEncoder } from './value-encoder.ts';

export function tableWriter(session: Session, plan: WritePlan, stored: StoredTable, money: MoneyFormat): TableWriter {
  const destination = destinationOf(plan, stored);
  const encoder = plan.convert ? convertingEncoder : valueEncoder;
  const encode = rowEncoder(plan, ({ name, type }) => encoder(type, storedColumn(stored, name), money));
  const checked = destination.columns.filter(needsServerCheck);
  const send = fastestSender(session, plan, stored, destination);
  return batchWriter(session, encode, async (rows) => {
    for (const column of checked) await refuseAltered(session, column, batchArrays([column], rows));
    return send(rows);
  });
}

/** Refuses columns that cannot be written, and notes what the user may not expect. */
export function reviewPlan(plan: WritePlan, stored: StoredTable): void {
  const { action, table } = plan;
  const { columns, others } = destinationOf(plan, stored);
  const added = action === 'insert' || action === 'upsert' ? columns : [];
  const generated = [...added, ...others].find(({ isGenerated }) => isGenerated);
  const identity = action === 'insert' ? undefined : others.find(({ isAlwaysIdentity }) => isAlwaysIdentity);
  const fixed = generated ?? identity;
  if (fixed !== undefined) {
    throw new DatabaseError(`the server generates its column \`${fixed.name}\`. Leave that out of the input.`);
  }
  for (const { name } of added.filter(({ hasSequence }) => hasSequence)) {
    plan.note(
      `the values written to \`${name}\` of \`${table}\` do not move its sequence. Use setval if it must follow.`,
    );
  }
  noteMissingIndex(plan, stored.indexes);
}

function destinationOf(plan: WritePlan, stored: StoredTable): Destination {
  const columns = plan.columns.map(({ name }, at) => ({ ...storedColumn(stored, name), at }));
  return {
    table: stored.sqlName,
    columns,
    keys: columns.filter(({ name }) => plan.keys.includes(name)),
    others: columns.filter(({ name }) => !plan.keys.includes(name)),
  };
}

function fastestSender(session: Session, plan: WritePlan, stored: StoredTable, destination: Destination): BatchSender {
  const { action } = plan;
  const { hasPolicies, hasRules, hasTriggers, refersToItself, indexes } = stored;
  const oneByOne = rowSender(session, action, destination, hasPolicies);
  // A foreign key is checked at the end of a statement, so a batch would let a child come before its parent.
  if (refersToItself) return oneByOne;
  // COPY is refused under row-level security, and passes over rules.
  const insert = insertSender(session, destination, !hasPolicies && !hasRules);
  if (action === 'insert') return insert;
  const mayCollide = action !== 'delete' && indexes.some((index) => canCollide(index, destination, stored));
  if (hasPolicies || hasRules || hasTriggers || mayCollide) return oneByOne;
  return joinedSender(session, action, destination, { insert, oneByOne });
}

/** Whether an update can free or take a place in the index that a row with other keys wants. */
function canCollide({ kind, columns }: StoredIndex, { keys, others }: Destination, stored: StoredTable): boolean {
  if (kind !== 'unique') return kind === 'conditional';
  const changes = (name: string) =>
    name === '' || others.some((other) => other.name === name) || storedColumn(stored, name).isGenerated;
  return columns.some(changes) && !keys.every(({ name }) => columns.includes(name));
}

async function refuseAltered(session: Session, column: WrittenColumn, arrays: string[]): Promise<void> {
  const whole = `${inBatch(column)}::${column.base}`;
  const [[text] = []] = await session.select(
    `select ${inBatch(column)} from ${batchTable([column])} where ${whole}::${column.sized} <> ${whole} limit 1`,
    arrays,
  );
  if (text === undefined) return;
  const change = `would be rounded or cut by the table's ${column.declared}`;
  throw new Setback(`column \`${column.name}\`: ${showValue(text)} ${change}`);
}
