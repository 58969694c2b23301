// Chooses the fastest way to write to a table that gives the same result as writing row by row.

import { DatabaseError } from '../database-error.ts';
import type { TableWriter, WritePlan } from '../driver.ts';
import { assignedColumns, rowStatements } from '../row-statements.ts';
import { noteMissingIndex } from '../write-plan.ts';
import { batchWriter, type BatchSender } from './batches.ts';
import { changeRows, rowsInserter } from './change-rows.ts';
import { joinedSender } from './joined-sender.ts';
import type { Loader } from './loader.ts';
import { quote, type Bound, type Session } from './session.ts';
import { storedRowEncoder } from './stored-row-encoder.ts';
import type { StoredTable } from './stored-table.ts';
import { convertingEncoder, valueEncoder } from './value-encoder.ts';

const MAX_BATCH_ROWS = 1024;
const MAX_PLACEHOLDERS = 65_535;
/** Up to this many rows, a join takes more statements than it saves. */
const FEW_ROWS = 4;

export async function tableWriter(
  session: Session,
  plan: WritePlan,
  stored: StoredTable,
  { maxPacketBytes, batchName, loader }: { maxPacketBytes: number; batchName: string; loader: Loader },
): Promise<TableWriter> {
  if (!stored.isTransactional) {
    throw new DatabaseError(
      `its engine, ${stored.engine}, cannot undo a failed run. Convert it to InnoDB, or recreate it.`,
    );
  }
  noteMissingIndex(plan, stored.indexes);
  const encode = storedRowEncoder(plan, stored, ({ name, type }, column) => {
    const isCompared = plan.action !== 'insert' && plan.keys.includes(name);
    return (plan.convert ? convertingEncoder : valueEncoder)<Bound>(
      type,
      column,
      session.typed,
      isCompared ? 'compared' : 'stored',
    );
  });
  const maxRows = Math.min(MAX_BATCH_ROWS, Math.floor(MAX_PLACEHOLDERS / (plan.columns.length + 1)));

  if (plan.action === 'insert' || suitsOnDuplicateKey(plan, stored)) {
    const inserting = batchWriter({ encode, maxPacketBytes, maxRows, send: insertSender(session, plan, stored) });
    return plan.action === 'insert' ? loader.writer(plan, stored, inserting) : inserting;
  }
  const single = singleSender(session, plan, stored);
  const joined = rowsInteract(plan, stored) ? undefined : await joinedSender(session, plan, stored, batchName);
  if (joined === undefined) return batchWriter({ encode, maxPacketBytes, maxRows: 1, send: single });
  const send: BatchSender = (rows) => (rows.length > FEW_ROWS ? joined(rows) : single(rows));
  return batchWriter({ encode, maxPacketBytes, maxRows, send });
}

/**
 * ON DUPLICATE KEY UPDATE fires on any unique index, so the keys' must be the only one. It also tries an insert
 * first, which needs every required column and fires insert triggers.
 */
function suitsOnDuplicateKey(plan: WritePlan, { indexes, columns, hasTriggers }: StoredTable): boolean {
  const unique = indexes.filter(({ isUnique }) => isUnique);
  const isOnKeys = (names: readonly string[]) =>
    names.length === plan.keys.length && names.every((name) => plan.keys.includes(name));
  return (
    plan.action === 'upsert' &&
    !hasTriggers &&
    unique.length > 0 &&
    unique.every((index) => !index.hasPrefix && isOnKeys(index.columns)) &&
    columns.every(({ name, isRequired }) => !isRequired || isWritten(plan, name))
  );
}

/** Whether the fate of a row can depend on rows with other keys, so that a batch may not be reordered. */
function rowsInteract(plan: WritePlan, stored: StoredTable): boolean {
  if (stored.hasTriggers || stored.referrers.includes(stored.name)) return true;
  const isFreshId = (name: string) =>
    !isWritten(plan, name) && stored.columns.some((column) => column.name === name && column.isAutoIncrement);
  const canCollide = (names: readonly string[]) =>
    !plan.keys.every((key) => names.includes(key)) && !names.some(isFreshId);
  return plan.action !== 'delete' && stored.indexes.some(({ isUnique, columns }) => isUnique && canCollide(columns));
}

function isWritten({ columns }: WritePlan, name: string): boolean {
  return columns.some((column) => column.name === name);
}

function insertSender(session: Session, plan: WritePlan, stored: StoredTable): BatchSender {
  const assignments = assignedColumns(plan).map((name) => `${quote(name)} = values(${quote(name)})`);
  const suffix = plan.action === 'upsert' ? ` on duplicate key update ${assignments.join(', ')}` : '';
  const names = plan.columns.map(({ name }) => name);
  const insert = rowsInserter(session, quote(stored.name), names, suffix);
  return async (rows) => {
    await insert(rows);
    return [];
  };
}

function singleSender(session: Session, plan: WritePlan, stored: StoredTable): BatchSender {
  const { change, insert } = rowStatements(plan, quote(stored.name), quote);
  return async ([row, ...others]) => {
    if (row === undefined || others.length > 0) return undefined;
    if (change !== undefined && (await changeRows(session, change.sql, change.arrange(row.values))) > 0) return [];
    if (insert === undefined) return [row];
    await changeRows(session, insert, row.values);
    return [];
  };
}
