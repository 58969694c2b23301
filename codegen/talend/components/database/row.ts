import { bareCode } from '../../../../model/values/sql-parameters.ts';
import { readScript } from '../../../../model/values/sql-script.ts';
import type { SqlDialect } from '../../../../model/values/sql-text.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { Bindings } from './bindings.ts';
import { databaseOf, type Database } from './database.ts';
import { passOn, routeOutcomes } from './outcomes.ts';
import { queryOf } from './query.ts';
import { sentValue } from './sent-values.ts';
import { refuseLastingSettings } from './session-settings.ts';

export function tDBRow(step: Step): void {
  const { settings } = step;
  const database = databaseOf(step);
  const { dialect, options, target } = database;
  if (settings.flag('PROPAGATE_RECORD_SET') && step.outputs().length > 0)
    throw new Unconvertible('It passes on a record set. Read the query with a read-db or a lookup-db.');
  settings.ignore('SET_QUERY_TIMEOUT');
  const bindings = new Bindings(step);
  const query = queryOf(settings.raw('QUERY'), dialect, bindings);
  const sql = settings.flag('USE_PREPAREDSTATEMENT') ? withParameters(query, dialect, bindings) : query;

  const { statements, fault } = readScript(sql, dialect, step.inputs.length > 0);
  if (fault !== undefined) throw new Unconvertible(`Its SQL cannot run here: ${fault}`);
  if (statements.length > 1 && dialect !== 'postgres' && !options.takesScripts)
    throw new Unconvertible(
      'It has several statements, which its JDBC driver does not run. Draw a run-sql with those that you mean.',
    );
  refuseLastingSettings(step, database.holder, statements);
  if (step.inputs.length > 0) {
    runForEachRow(sql, database, bindings);
    return;
  }
  step.add({ component: 'run-sql', ...target, sql });
  if (!settings.flag('DIE_ON_ERROR'))
    step.note('If its SQL fails, so does the job. Talend printed the error and went on.');
  passOn(step);
}

export function runForEachRow(sql: string, database: Database, bindings: Bindings): void {
  const { pipe, columns } = bindings.rows();
  routeOutcomes(bindings.step, database, {
    tail: pipe.into({ component: 'run-sql', ...database.target, sql }),
    columns,
  });
}

function withParameters(sql: string, dialect: SqlDialect, bindings: Bindings): string {
  const { step } = bindings;
  const given = step.settings.table('SET_PREPAREDSTATEMENT_PARAMETERS');
  const code = bareCode(sql, dialect);
  let count = 0;
  return sql.replace(/\?/g, (mark, offset: number) => {
    if (code[offset] !== mark) return mark;
    const index = String((count += 1));
    const source = given.findLast((row) => step.constant(row.PARAMETER_INDEX ?? '') === index)?.PARAMETER_VALUE;
    if (source === undefined) throw new Unconvertible(`Its prepared statement has no value for parameter ${index}.`);
    const value = bindings.java(source);
    const [before, after] = [sql.charAt(offset - 1), sql.charAt(offset + 1)].map((one) => (/\w/.test(one) ? ' ' : ''));
    const parameter = value.type === 'null' ? 'null' : `:${bindings.nameOf(sentValue(value, dialect))}`;
    return `${before ?? ''}${parameter}${after ?? ''}`;
  });
}
