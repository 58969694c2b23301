// The table from which a job loads its context implicitly. It has the columns `key` and `value`.

import { Bindings } from '../components/database/bindings.ts';
import { databaseOf } from '../components/database/database.ts';
import { vendorOf } from '../components/database/kinds.ts';
import { queryOf } from '../components/database/query.ts';
import { quotedName } from '../components/database/sql-names.ts';
import type { TalendNode } from '../item/process.ts';
import { Step, type Tail } from '../step.ts';
import { Unconvertible } from '../unconvertible.ts';

const SUFFIX = '_IMPLICIT_CONTEXT';
const NAMES = ['key', 'value'];

const isBlank = (java: string) => /^\s*("\s*")?\s*$/.test(java);

export function readContextTable({ node, conversion }: Step): Tail {
  const step = new Step(asInput(node), conversion);
  const { settings } = step;
  if (vendorOf(step.node) === undefined)
    throw new Unconvertible('Its table is not in PostgreSQL, MySQL or SQLite. Link a reader to a load-context.');
  const { dialect, target } = databaseOf(step);
  const [schema, table, condition] = [
    settings.raw('SCHEMA_DB'),
    settings.raw('DBTABLE'),
    settings.raw('QUERY_CONDITION'),
  ];
  if (isBlank(table)) throw new Unconvertible('It names no table.');
  const quote = JSON.stringify(dialect === 'mysql' ? '`' : '"');
  const java = [
    JSON.stringify(`select ${NAMES.map((name) => quotedName(name, dialect)).join(', ')} from `),
    ...(dialect === 'postgres' && !isBlank(schema) ? [quote, schema, quote, '"."'] : []),
    ...[quote, table, quote],
    ...(isBlank(condition) ? [] : ['" where "', condition]),
  ];
  const query = queryOf(java.join(' + '), dialect, new Bindings(step));
  const columns = NAMES.map((name) => ({ name, type: 'string', nullable: true }));
  return step.add({ component: 'read-db', ...target, query, columns }, 'contextTable');
}

/** The job has the settings of a database input, under longer names. */
function asInput(job: TalendNode): TalendNode {
  const parameters = new Map(
    [...job.parameters].flatMap(([name, parameter]) =>
      name.endsWith(SUFFIX) ? [[name.slice(0, -SUFFIX.length), parameter] as const] : [],
    ),
  );
  const [component = '', file] = [parameters.get('DB_TYPE')?.value, parameters.get('DBFILE')];
  if (component.includes('SQLite') && file) parameters.set('DBNAME', file);
  return { ...job, component, parameters };
}
