// What a Talend node is among the database components, and which connection node it uses.

import type { SqlDialect } from '../../../../model/values/sql-text.ts';
import { nodeNamed, type TalendJob, type TalendNode } from '../../item/process.ts';
import { Settings } from '../../settings.ts';

/** By the word in a component's name. The generic ones have no dialect of their own. */
export const VENDORS: Readonly<Record<string, SqlDialect | undefined>> = {
  Postgresql: 'postgres',
  Mysql: 'mysql',
  AmazonMysql: 'mysql',
  AmazonAurora: 'mysql',
  SQLite: 'sqlite',
  JDBC: undefined,
  DB: undefined,
};

export const ROLES = ['Connection', 'Input', 'Output', 'Row', 'SCD', 'Commit', 'Rollback', 'Close'] as const;
export type Role = (typeof ROLES)[number];

export function vendorOf({ component }: TalendNode): string | undefined {
  return Object.keys(VENDORS).find((vendor) => ROLES.some((role) => component === `t${vendor}${role}`));
}

export function roleOf(node: TalendNode | undefined): Role | undefined {
  return node && vendorOf(node) ? ROLES.find((role) => node.component.endsWith(role)) : undefined;
}

export const endsTransaction = (node: TalendNode | undefined) => /^(Commit|Rollback)$/.test(roleOf(node) ?? '');

export const isEnding = (node: TalendNode | undefined) => endsTransaction(node) || roleOf(node) === 'Close';

export const isWriter = (node: TalendNode) => /^(Output|Row|SCD)$/.test(roleOf(node) ?? '');

/** Undefined for a node that connects by itself. */
export function connectionNameOf(node: TalendNode): string | undefined {
  const settings = new Settings(node.parameters);
  const borrows = settings.flag('USE_EXISTING_CONNECTION') || isEnding(node);
  return borrows ? settings.raw('CONNECTION') : undefined;
}

export function connectionNodeOf(job: TalendJob, node: TalendNode): TalendNode | undefined {
  const found = nodeNamed(job, connectionNameOf(node) ?? '');
  return roleOf(found) === 'Connection' ? found : undefined;
}

export function commitsByItself(connection: TalendNode): boolean {
  const settings = new Settings(connection.parameters);
  return settings.flag('AUTO_COMMIT', vendorOf(connection) === 'JDBC') || !settings.flag('USE_TRANSACTION', true);
}

/** Whether an output sends many rows at once, so that they succeed or fail together. */
export function writesInBatches(job: TalendJob, node: TalendNode): boolean {
  const settings = new Settings(node.parameters);
  const action = settings.raw('DATA_ACTION', 'INSERT');
  if (roleOf(node) !== 'Output' || !/^(INSERT|UPDATE|DELETE)$/.test(action)) return false;
  if (job.connections.some(({ source, connector }) => source === node.name && connector === 'REJECT')) return false;
  const extendsInserts = action === 'INSERT' && VENDORS[vendorOf(node) ?? ''] === 'mysql';
  return settings.flag(extendsInserts ? 'EXTENDINSERT' : 'USE_BATCH_SIZE');
}
