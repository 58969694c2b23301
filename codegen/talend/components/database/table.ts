// The table of an output or a dimension: its name, its columns, and what happens to it before the first row.

import type { SqlDialect } from '../../../../model/values/sql-text.ts';
import { templateNames } from '../../../../model/values/template.ts';
import { nodesAlong } from '../../conversion.ts';
import { nodesOf } from '../../draft.ts';
import type { TalendColumn } from '../../schema.ts';
import { Settings } from '../../settings.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { templateOf } from '../setting-values.ts';
import { databaseSchemaOf, type Database } from './database.ts';
import { roleOf, vendorOf } from './kinds.ts';
import { mayName, quotedName } from './sql-names.ts';

export interface Table {
  readonly name: string;
  /** Empty for the database's own choice. */
  readonly schema: string;
  readonly sql: string;
  readonly action: TableAction;
  /** What the database calls a column of the node's schema. */
  nameOf(column: Pick<TalendColumn, 'name' | 'dbName'>): string;
}

/** With write-db's word for each. */
export const PREPARATIONS = {
  NONE: 'none',
  CLEAR: 'clear',
  TRUNCATE: 'clear',
  CREATE: 'create-if-missing',
  CREATE_IF_NOT_EXISTS: 'create-if-missing',
  DROP_CREATE: 'recreate',
  DROP_IF_EXISTS_AND_CREATE: 'recreate',
} as const;

type TableAction = keyof typeof PREPARATIONS;

const isTableAction = (name: string): name is TableAction => Object.hasOwn(PREPARATIONS, name);

export const creates = ({ action }: Table) => action.includes('CREATE');

export function tableOf(step: Step, database: Database): Table {
  const { settings } = step;
  const { dialect } = database;
  const action = settings.flag('CLEAR_TABLE') ? 'CLEAR' : settings.raw('TABLE_ACTION', 'NONE');
  if (!isTableAction(action)) throw new Unconvertible(`Its table action ${action} has no equal here.`);
  if (action === 'CREATE') step.note('If the table exists, its rows stay. Talend failed then.');
  // The generic components put no quotes round names.
  const isBare = vendorOf(step.node) === 'JDBC';
  const folds = settings.flag('CONVERT_COLUMN_TABLE_TO_LOWERCASE') || (isBare && dialect === 'postgres');
  const source = settings.raw('TABLE');
  const isFixed = source.trim() === '' || step.java(source).constant !== undefined;
  const given = templateOf(step, folds && !isFixed ? `(${source}).toLowerCase()` : source, 'table');
  const parts = (isBare ? given.split('.') : [given]).map((part) => (folds && isFixed ? part.toLowerCase() : part));
  const [name = '', schema = databaseSchemaOf(step, database)] = parts.toReversed();
  if (name === '' || /["`]/.test(given) || parts.length > (dialect === 'postgres' ? 2 : 1))
    throw new Unconvertible('The name of its table is missing, or is more than a name.');
  return {
    name,
    schema,
    action,
    sql: sqlNameOf(schema, name, dialect),
    nameOf: ({ name: label, dbName = label }) => (folds ? dbName.toLowerCase() : dbName),
  };
}

function sqlNameOf(schema: string, name: string, dialect: SqlDialect): string {
  return (schema === '' ? [name] : [schema, name]).map((part) => quotedName(part, dialect)).join('.');
}

/** Talend loads a lookup before it prepares the table, so such a query must still find the old rows. */
export function isReadUpstream({ node, conversion }: Step, { name }: Table): boolean {
  return nodesAlong(conversion, node.name, 'upstream').some((reader) => {
    const query = roleOf(reader) === 'Input' ? new Settings(reader.parameters).raw('QUERY') : '';
    return mayName(query, templateNames(name)[0] ?? name);
  });
}

/** Prepares the table in a subjob of its own, before that of the step's writer, which is there already. */
export function prepareByScript(
  step: Step,
  { dialect, target }: Database,
  table: Table,
  definition: () => string,
): void {
  const preparation = PREPARATIONS[table.action];
  if (preparation === 'none') return;
  if (preparation !== 'create-if-missing' && isReadUpstream(step, table))
    throw new Unconvertible('It empties a table that its own subjob reads. Read the rows in an earlier subjob.');
  const truncates = table.action === 'TRUNCATE' && dialect === 'mysql';
  const scripts = {
    clear: () => `${truncates ? 'truncate table' : 'delete from'} ${table.sql}`,
    'create-if-missing': () => `create table if not exists ${table.sql} (\n${definition()}\n)`,
    recreate: () => `drop table if exists ${table.sql};\ncreate table ${table.sql} (\n${definition()}\n)`,
  };
  const { draft } = step.conversion;
  const [writer = ''] = nodesOf(draft, step.node.name);
  const script = step.add({ component: 'run-sql', ...target, sql: scripts[preparation]() }, 'prepare');
  draft.triggers.push({ from: script.node, on: 'ok', to: writer });
}
