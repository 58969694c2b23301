// The two ways in which a subjob's connection ends.

import { DatabaseError } from '../database-error.ts';
import { ConnectionLoss } from './faults.ts';
import type { RunLocks } from './run-locks.ts';
import { Session } from './session.ts';
import type { StagedTables } from './staged-tables.ts';

/** How a transaction is ended. */
export interface Finish {
  commit(): Promise<unknown>;
  rollBack(): Promise<unknown>;
}

export function plainFinish(session: Session): Finish {
  return { commit: () => session.run('commit'), rollBack: () => session.run('rollback') };
}

/** `changesInPlace` says that the commit itself shows something, and not only the rename after it. */
export async function commitAll(
  session: Session,
  staged: StagedTables,
  locks: RunLocks,
  finish: Finish,
  changesInPlace: boolean,
) {
  const commit = () => finish.commit();
  await (changesInPlace ? decisive(session, commit) : commit());
  try {
    if (!staged.isEmpty) await decisive(session, () => staged.publish());
  } catch (error) {
    if (!changesInPlace || !(error instanceof DatabaseError)) throw error;
    throw new DatabaseError(
      `the changes to existing tables were committed, but in publishing new ones: ${error.message}`,
    );
  }
  await locks.release();
  await session.close();
}

/** If the answer to a statement is lost, the server may or may not have carried it out. */
async function decisive(session: Session, step: () => Promise<unknown>): Promise<void> {
  session.checkAlive();
  try {
    await step();
  } catch (error) {
    if (!(error instanceof ConnectionLoss)) throw error;
    throw new DatabaseError(
      `${error.message} while committing, so it is unknown whether the commit took effect. Look at the tables before you run the job again.`,
    );
  }
}

/** It does not throw. What it cannot drop, the next writer removes. */
export async function discardAll(
  session: Session,
  staged: StagedTables,
  locks: RunLocks,
  finish: Finish,
): Promise<void> {
  try {
    // Closing would roll back too, but the next subjob could then meet this one's locks.
    await finish.rollBack();
    await staged.discard(session);
    await locks.release();
  } catch (error) {
    if (error instanceof ConnectionLoss) await discardFromOutside(session, staged, locks).catch(() => undefined);
  }
  await session.close();
}

async function discardFromOutside({ address }: Session, staged: StagedTables, locks: RunLocks): Promise<void> {
  const other = await Session.open(address, 'writing');
  try {
    await locks.endHolder(other);
    await staged.discard(other);
  } finally {
    await other.close();
  }
}
