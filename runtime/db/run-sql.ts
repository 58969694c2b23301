// Runs a script of the user's in the subjob's transaction: once, or for each row.

import { typeOf, type Columns, type RowLike } from '../../model/values/column.ts';
import { showValue } from '../../model/values/row-error.ts';
import { describeStatement, mayCommit, readScript } from '../../model/values/sql-script.ts';
import { possibleParameterNames } from '../../model/values/sql-parameters.ts';
import type { ScriptStatement } from '../../model/values/sql-statements.ts';
import { JobError } from '../run/job-error.ts';
import type { Stage } from '../run/subjob.ts';
import { blame } from './database-error.ts';
import type { DbSubjob } from './db-subjob.ts';
import type { Parameter, Query } from './driver.ts';
import { locateDatabase } from './locate-database.ts';
import { withNames } from './quoted-names.ts';
import { refusalOf } from './refused-statement.ts';
import { sharedTransaction, type Execute } from './shared-transaction.ts';
import { onceEach, variableParameters, type SqlNodeSettings } from './sql-node.ts';

export interface SqlScriptSettings extends SqlNodeSettings {
  readonly sql: string;
}

export interface SqlScript {
  run(stage: Pick<Stage, 'pause'>): Promise<void>;
}

export interface RowScript<Row> {
  /** Gathers a row. The script runs for it at the next pause. */
  add(row: Row): void;
  /** After the last row. Every reject has been passed on by the time it resolves. */
  finish(): Promise<void>;
}

type Parameters = ReadonlyMap<string, Parameter>;

const SAVEPOINT = 'millrace_row';

/** Create it before the subjob's targets open. */
export function sqlScript(subjob: DbSubjob, settings: SqlScriptSettings): SqlScript {
  if (subjob.leavesWritersOut) return { run: () => Promise.resolve() };
  const { statements, dialect, transaction, queryOf } = openScript(subjob, settings, false);
  const parameters = variableParameters(settings);
  const due: ScriptStatement[] = [];

  transaction.join({
    node: settings.node,
    takeWork() {
      const statement = due.pop();
      if (statement === undefined) return undefined;
      return async (execute) => {
        try {
          subjob.totals.written += await execute(queryOf(statement, parameters));
        } catch (error) {
          if (subjob.transaction === undefined && statement !== statements[0] && mayCommit(statement, dialect)) {
            subjob.note(
              settings.node,
              `the server may have committed the statements before statement ${statement.number}.`,
            );
          }
          throw blame(error, settings.node, `${describeStatement(statement)}: `);
        }
      };
    },
  });

  return {
    async run(stage) {
      // One statement a pause, so that a cancel is noticed between any two.
      for (const statement of statements) {
        due.push(statement);
        await stage.pause();
      }
    },
  };
}

/** Create it before the subjob's targets open. A refused row leaves nothing of its statements behind. */
export function rowScript<Row extends RowLike<Row>>(
  subjob: DbSubjob,
  settings: SqlScriptSettings & { readonly columns: Columns<Row> },
  onReject?: (row: Row, error: string) => void,
): RowScript<Row> {
  if (subjob.leavesWritersOut) return { add: () => undefined, finish: () => Promise.resolve() };
  const { statements, transaction, queryOf } = openScript(subjob, settings, true);
  const used = possibleParameterNames(settings.sql);
  const bound = settings.columns
    .filter(({ name }) => used.includes(name))
    .map((column) => ({ name: column.name, type: typeOf(column) }));
  const parameters = new Map(variableParameters(settings));
  let gathered: Row[] = [];
  let rejects = 0;

  /** Gives the reason if the row is rejected. */
  async function runFor(row: Row, execute: Execute): Promise<string | undefined> {
    for (const { name, type } of bound) parameters.set(name, { type, value: row[name] });
    let changed = 0;
    for (const statement of statements) {
      try {
        changed += await execute(queryOf(statement, parameters));
      } catch (error) {
        const refusal = onReject && refusalOf(error);
        if (refusal) return statements.length > 1 ? `statement ${statement.number}: ${refusal}` : refusal;
        const values = bound.map(({ name }) => `${name} = ${showValue(row[name])}`).join(', ');
        throw blame(
          error,
          settings.node,
          `${describeStatement(statement)}${values && `, for the row with ${values}`}: `,
        );
      }
    }
    subjob.totals.written += changed;
    return undefined;
  }

  async function runOrReject(row: Row, execute: Execute): Promise<void> {
    const control = (sql: string) => execute({ sql, parameters, note: () => undefined });
    await control(`savepoint ${SAVEPOINT}`);
    const refusal = await runFor(row, execute);
    if (refusal !== undefined) await control(`rollback to savepoint ${SAVEPOINT}`);
    await control(`release savepoint ${SAVEPOINT}`);
    if (refusal === undefined) return;
    subjob.position = rejects++;
    subjob.totals.rejected++;
    onReject?.(row, refusal);
  }

  transaction.join({
    node: settings.node,
    takeWork() {
      const rows = gathered;
      gathered = [];
      if (rows.length === 0) return undefined;
      return async (execute) => {
        try {
          for (const row of rows) await (onReject ? runOrReject : runFor)(row, execute);
        } catch (error) {
          throw blame(error, settings.node);
        }
      };
    },
  });

  return { add: (row) => void gathered.push(row), finish: () => transaction.drain() };
}

function openScript(subjob: DbSubjob, settings: SqlScriptSettings, forEachRow: boolean) {
  const { node } = settings;
  const database = locateDatabase(subjob, settings);
  const { dialect } = database;
  const { statements, fault, note: leftOut } = readScript(settings.sql, dialect, forEachRow);
  if (fault !== undefined) throw new JobError(`the script cannot run: ${fault}`, { node });
  if (leftOut !== undefined) subjob.note(node, leftOut);
  const noteOnce = onceEach((message) => subjob.note(node, message));

  function queryOf(statement: ScriptStatement, parameters: Parameters): Query {
    const note = (message: string) => noteOnce(`${describeStatement(statement)}: ${message}`);
    return { sql: withNames(statement.sql, dialect, parameters), isOneStatement: true, parameters, note };
  }
  return { statements, dialect, queryOf, transaction: sharedTransaction(subjob, database, node) };
}
