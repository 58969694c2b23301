import { member } from '../../../../components-lib/code.ts';
import { namesOf } from '../../../../model/column-types.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { requireColumns } from '../columns.ts';
import { outputColumn, reshaped, type MapColumn } from '../reshape.ts';
import { Bindings } from './bindings.ts';
import { databaseOf, type Database } from './database.ts';
import { commitsByItself, connectionNodeOf, isWriter } from './kinds.ts';
import { offerCounts } from './line-counts.ts';
import { refusalsOf, routeOutcomes } from './outcomes.ts';
import { tableColumns, type TableColumn } from './output-columns.ts';
import { statementsOf, type TableOutput } from './output-statements.ts';
import { runForEachRow } from './row.ts';
import { definitionOf } from './table-definition.ts';
import { creates, isReadUpstream, PREPARATIONS, prepareByScript, tableOf, type Table } from './table.ts';

const ACTIONS: Readonly<Record<string, 'insert' | 'update' | 'upsert' | 'delete' | undefined>> = {
  INSERT: 'insert',
  UPDATE: 'update',
  INSERT_OR_UPDATE: 'upsert',
  UPDATE_OR_INSERT: 'upsert',
  DELETE: 'delete',
};

export function tDBOutput(step: Step): void {
  const { settings } = step;
  const database = databaseOf(step);
  const { dialect } = database;
  settings.ignore(
    'ENABLE_DEBUG_MODE',
    'USE_HINT_OPTIONS',
    'SUPPORT_NULL_WHERE',
    'ON_DUPLICATE_KEY_UPDATE',
    'SET_QUERY_TIMEOUT',
  );
  const action = settings.raw('DATA_ACTION', 'INSERT');
  const table = tableOf(step, database);
  const output = { dialect, table, action, columns: tableColumns(step, table, dialect, action) };
  refuseLacks(output);

  if (suitsWriteDb(step, database, output)) write(step, database, output);
  else {
    const bindings = new Bindings(step);
    runForEachRow(statementsOf(output, bindings), database, bindings);
    prepareByScript(step, database, table, () => definitionOf(output.columns, dialect));
  }
  offerCounts(step, action, refusalsOf(step, database));
}

function refuseLacks({ action, columns }: TableOutput): void {
  requireColumns(columns);
  const kind = ACTIONS[action] ?? 'insert';
  if (kind !== 'insert' && !columns.some(({ findsRow }) => findsRow))
    throw new Unconvertible(`It has no key to ${kind} by, so it fails in Talend too.`);
  if (/^UPDATE$|DUPLICATE/.test(action) && !columns.some(({ isUpdated }) => isUpdated))
    throw new Unconvertible('It has no column to update, so it fails in Talend too.');
}

function writtenColumns({ action, columns }: TableOutput): TableColumn[] {
  if (action === 'INSERT') return columns.filter(({ isInserted }) => isInserted);
  return columns.filter(({ findsRow, isUpdated }) => findsRow || (isUpdated && action !== 'DELETE'));
}

function suitsWriteDb(step: Step, database: Database, output: TableOutput): boolean {
  const { settings } = step;
  const { action, columns, table } = output;
  const [kind, written, refusals] = [ACTIONS[action], writtenColumns(output), refusalsOf(step, database)];
  if (kind === undefined || written.some(({ sql }) => sql !== undefined)) return false;
  if (refusals === 'reject' && !keepsRejectedColumns(step, written)) return false;
  if (kind === 'insert') return !settings.flag('ON_DUPLICATE_KEY_UPDATE');
  if (kind === 'upsert' && columns.some((column) => column.isInserted !== written.includes(column))) return false;
  // write-db refuses a null key. That must not pass for a refusal of the database's.
  const mayLackKey = written.some(
    ({ findsRow, isKey, source }) => findsRow && source?.column.nullable && !(isKey && creates(table)),
  );
  return (
    !mayLackKey ||
    !(settings.flag('SUPPORT_NULL_WHERE') || refusals === 'reject' || (refusals === 'warn' && kind === 'upsert'))
  );
}

function keepsRejectedColumns(step: Step, written: readonly TableColumn[]): boolean {
  const link = step.input().name;
  return step.columns().every(({ name }) => written.some(({ source }) => source?.value().code === member(link, name)));
}

/**
 * Unlike clearing, MySQL's truncate starts an auto-increment column anew. And to drop a table commits what others have
 * written on the connection.
 */
function needsOwnStatement(step: Step, { holder }: Database, table: Table): boolean {
  const { source } = step.conversion;
  const writers = source.nodes.filter((node) => isWriter(node) && connectionNodeOf(source, node) === holder);
  const commitsOthers = PREPARATIONS[table.action] === 'recreate' && writers.length > 1 && !commitsByItself(holder);
  return (table.action === 'TRUNCATE' || commitsOthers) && !isReadUpstream(step, table);
}

function write(step: Step, database: Database, output: TableOutput): void {
  const { dialect, table, columns } = output;
  const [action, written] = [ACTIONS[output.action], writtenColumns(output)];
  const definition = () => definitionOf(columns, dialect);
  const isScripted = dialect === 'mysql' && needsOwnStatement(step, database, table);

  const pipe = step.from();
  const made = written.flatMap(({ name, source }): MapColumn[] => {
    const value = source?.value();
    if (value === undefined || value.type === 'null') return [];
    return [outputColumn({ name, type: value.type, nullable: true, isKey: false }, value, [step.input()])];
  });
  const tail = reshaped(pipe, namesOf(step.input().columns), made, 'columns').into({
    component: 'write-db',
    ...database.target,
    ...(table.schema !== '' && { schema: table.schema }),
    table: table.name,
    prepare: isScripted ? 'none' : PREPARATIONS[table.action],
    ...(creates(table) && !isScripted && { definition: definition() }),
    ...(action !== 'insert' && { action, keys: namesOf(written.filter(({ findsRow }) => findsRow)) }),
    convert: true,
  });
  if (isScripted) prepareByScript(step, database, table, definition);
  routeOutcomes(step, database, {
    tail,
    columns: namesOf(made),
    columnFor: (label) => written.find(({ source }) => source?.column.name === label)?.name,
    rejectsMisses: action === 'update' || action === 'delete',
  });
}
