// The database of a Talend node, as a connection of the project or as a URL.

import { createHash } from 'node:crypto';
import { connectionSchema, type Connection } from '../../../../model/project-file.ts';
import type { SqlDialect } from '../../../../model/values/sql-text.ts';
import { templateNames } from '../../../../model/values/template.ts';
import { secretVariable } from '../../control/secrets.ts';
import type { TalendNode } from '../../item/process.ts';
import { Settings } from '../../settings.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { templateOf, variableIn } from '../setting-values.ts';
import { addressOf, type Address } from './address.ts';
import type { DriverOptions } from './driver-options.ts';
import { commitsByItself, connectionNameOf, connectionNodeOf } from './kinds.ts';

export interface Database {
  readonly dialect: SqlDialect;
  /** The setting by which a node names it. */
  readonly target: { readonly connection: string } | { readonly url: string };
  readonly options: DriverOptions;
  /** Whether Talend can go on after a statement has failed. PostgreSQL cannot, within a transaction. */
  readonly survivesErrors: boolean;
  /** The node with the settings: the step's own, or the connection node that it uses. */
  readonly holder: TalendNode;
}

const ABSOLUTE = /^(?:[/\\]|[a-z]:)/i;

export function databaseOf(step: Step): Database {
  const { node, settings, conversion } = step;
  // Outside Talend's own runtime server, an alias is passed over.
  settings.ignore('USE_EXISTING_CONNECTION', 'SPECIFY_DATASOURCE_ALIAS', 'USE_TRANSACTION');
  const name = connectionNameOf(node);
  const holder = name === undefined ? node : connectionNodeOf(conversion.source, node);
  if (holder === undefined)
    throw new Unconvertible(`It uses the connection \`${name ?? ''}\`, which this job does not open. Draw it anew.`);
  const address = addressOf(step, holder);
  const { dialect, options } = address;
  const isAutomatic = holder === node ? /^0?$/.test(settings.raw('COMMIT_EVERY')) : commitsByItself(holder);
  const survivesErrors = dialect !== 'postgres' || isAutomatic || settings.flag('SAVE_POINT');
  return { dialect, target: targetOf(step, address, holder), options, survivesErrors, holder };
}

/** The schema of the table that a node writes. Talend's queries know nothing of it. */
export function databaseSchemaOf(step: Step, { dialect, holder }: Database): string {
  if (dialect !== 'postgres') return '';
  const isAlternate = step.settings.flag('USE_ALTERNATE_SCHEMA') && holder !== step.node;
  const source = isAlternate ? step.settings.raw('ALTERNATE_SCHEMA') : new Settings(holder.parameters).raw('SCHEMA_DB');
  return templateOf(step, source, 'schema').trim();
}

function targetOf(step: Step, address: Address, holder: TalendNode): Database['target'] {
  const { dialect, host, port, database, user, options } = address;
  const isFixed = templateNames([host, port, database, user].join(' ')).length === 0;
  if (dialect === 'sqlite') {
    // A connection's relative path would start at the project's folder, and not at the job's.
    const isShared = isFixed && ABSOLUTE.test(database);
    return isShared ? named(step, { kind: 'sqlite', path: database }) : { url: `sqlite:${database}` };
  }
  if (database === '' || user === '')
    throw new Unconvertible(
      'Its connection has no database or no user. Draw it anew, with a connection that has both.',
    );
  const server = host.trim() || 'localhost';
  if (!isFixed) return { url: urlOf({ ...address, host: server }, passwordOf(step, holder, address)) };
  const { data } = connectionSchema.safeParse({
    ...{ kind: dialect, host: server, ...(port.trim() !== '' && { port: Number(port) }), user, database },
    ...(options.schema !== undefined && { schema: options.schema }),
    ...(options.sslMode !== undefined && { sslMode: options.sslMode }),
  });
  if (data === undefined) throw new Unconvertible('Its host, port or TLS mode is not valid. Draw it anew.');
  return named(step, data);
}

/** The name follows from all that the connection is, so that jobs share it just where they should. */
function named(step: Step, connection: Connection): Database['target'] {
  const own = connection.kind === 'sqlite' ? /([^/\\.]*)[^/\\]*$/.exec(connection.path)?.[1] : connection.database;
  const stem = (own ?? '').replace(/\W+/g, '_').replace(/^(?![a-z])/i, 'db');
  const name = `${stem}_${createHash('sha256').update(JSON.stringify(connection)).digest('hex').slice(0, 5)}`;
  step.conversion.databases.set(name, connection);
  return { connection: name };
}

function urlOf({ dialect, host, port, database, user, options }: Address, password: string): string {
  const escaped = (text: string) =>
    text.replace(/\$\{[^}]*\}|([^$]+)/g, (all, fixed) => (fixed ? encodeURIComponent(all) : all));
  const query = [
    options.schema && `schema=${options.schema}`,
    options.sslMode && `${dialect === 'mysql' ? 'ssl-mode' : 'sslmode'}=${options.sslMode}`,
  ].filter(Boolean);
  const place = `${host}${port && `:${port}`}/${escaped(database)}${query.length > 0 ? `?${query.join('&')}` : ''}`;
  return `${dialect}://${escaped(user)}:\${${password}}@${place}`;
}

/** Talend encrypts the field even where it only names a variable. That is then known by its name, or by the name's length. */
function passwordOf(step: Step, holder: TalendNode, { host, user, database }: Address): string {
  const { conversion } = step;
  const field = new Settings(holder.parameters).raw('PASS').trim();
  const plain = variableIn(field);
  const [sibling = holder.name] = templateNames(user + host + database);
  const prefix = sibling.replace(/(login|user_?(name)?|server_?(name)?|host_?(name)?|database|db_?name)$/i, '');
  const secrets = [...conversion.draft.context].filter(([, { secret }]) => secret).map(([name]) => name);
  const found = secrets.find(
    (name) =>
      name === plain ||
      (!plain && name.startsWith(prefix) && /^_?(password|pass|pwd)$/i.test(name.slice(prefix.length))),
  );
  const [fitting, rival] = secrets.filter((name) => `context.${name}`.length === lengthBehind(field));
  const own = plain ?? `${prefix}${/(^|_)$/.test(prefix) ? '' : '_'}password`;
  return found ?? (rival === undefined ? fitting : undefined) ?? secretVariable(conversion, own);
}

/** Of the text that Talend 7 and later have encrypted. Their cipher adds 28 bytes. */
function lengthBehind(field: string): number | undefined {
  const cipher = /^enc:[\w.]+:([\w+/=]+)$/.exec(field)?.[1];
  return cipher === undefined ? undefined : Buffer.from(cipher, 'base64').length - 28;
}
