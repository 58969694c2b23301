// What a project keeps beside its jobs: connections and schemas. It has no place for a password.

import { z } from 'zod';
import { formatPath } from './diagnostic.ts';
import { parseJsonText } from './json-text.ts';
import { findFaults } from './schema-faults.ts';
import { columnList, identifier } from './setting-schemas.ts';

export { PROJECT_FILE } from './job-project.ts';

const filled = z.string().min(1);

const server = {
  host: z.string().regex(/^([\w.-]+|\[[\da-f:.]+\])$/i, 'must be a host name or an address'),
  port: z.int().min(1).max(65535).optional(),
  user: filled,
  database: filled,
};

const tlsFiles = { sslCa: filled.optional(), sslCert: filled.optional(), sslKey: filled.optional() };

/** Every path in a connection starts at the project's folder. */
export const connectionSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('sqlite'), path: filled }),
  z.strictObject({
    kind: z.literal('mysql'),
    ...server,
    sslMode: z.enum(['DISABLED', 'PREFERRED', 'REQUIRED', 'VERIFY_CA', 'VERIFY_IDENTITY']).optional(),
    ...tlsFiles,
  }),
  z.strictObject({
    kind: z.literal('postgres'),
    ...server,
    schema: filled.optional(),
    sslMode: z.enum(['disable', 'prefer', 'require', 'verify-ca', 'verify-full']).optional(),
    ...tlsFiles,
  }),
]);

export const connectionName = identifier.refine((name) => name !== '__proto__');
export const schemaName = filled.refine((name) => name !== '__proto__');

export const projectFileSchema = z.strictObject({
  millrace: z.literal(1, 'must be 1, the format that this version of Millrace reads'),
  connections: z.record(connectionName, connectionSchema).optional(),
  schemas: z.record(schemaName, columnList).optional(),
});

export type Connection = z.infer<typeof connectionSchema>;
export type ServerConnection = Exclude<Connection, { kind: 'sqlite' }>;
export type ProjectFile = z.infer<typeof projectFileSchema>;

/** A `fault` is a sentence that goes on after "is damaged: ". */
export function parseProjectFile(text: string): { readonly saved: ProjectFile } | { readonly fault: string } {
  const json = parseJsonText(text);
  if ('broken' in json) return { fault: `it ${json.broken.message} See line ${json.broken.line}.` };
  const { value, mistakes } = json;
  if (mistakes[0]) return { fault: `${mistakes[0].message} See line ${mistakes[0].line}.` };
  const { data } = projectFileSchema.safeParse(value);
  if (data) return { saved: data };
  const { path, message } = findFaults(projectFileSchema, value)[0] ?? { path: [], message: 'has a fault.' };
  return { fault: `${path.length === 0 ? 'it' : `\`${formatPath(path)}\``} ${message}` };
}

/** The secret context variable through which jobs get a connection's password. */
export function passwordVariable(connection: string): string {
  return `${connection}Password`;
}

/** The context variables through which a run can point a connection elsewhere. */
export function placeVariables(connection: string) {
  return { address: `${connection}DbAddress`, user: `${connection}DbUser` };
}

const FILE_KEYS = ['sslCa', 'sslCert', 'sslKey'] as const;

/** PostgreSQL's name for the authorities that the system trusts. */
const fileKeysOf = ({ kind, sslCa }: ServerConnection) =>
  FILE_KEYS.filter((key) => !(kind === 'postgres' && key === 'sslCa' && sslCa === 'system'));

export function filesOf(connection: Connection): string[] {
  return connection.kind === 'sqlite'
    ? [connection.path]
    : fileKeysOf(connection).flatMap((key) => connection[key] ?? []);
}

export function withFiles(connection: Connection, change: (file: string) => string): Connection {
  if (connection.kind === 'sqlite') return { ...connection, path: change(connection.path) };
  return fileKeysOf(connection).reduce((changed, key) => {
    const file = changed[key];
    return file === undefined ? changed : { ...changed, [key]: change(file) };
  }, connection);
}

function urlOptions(connection: ServerConnection) {
  const { sslMode, sslCa, sslCert, sslKey } = connection;
  return connection.kind === 'mysql'
    ? { 'ssl-mode': sslMode, 'ssl-ca': sslCa, 'ssl-cert': sslCert, 'ssl-key': sslKey }
    : { schema: connection.schema, sslmode: sslMode, sslrootcert: sslCa, sslcert: sslCert, sslkey: sslKey };
}

/** A SQLite file's path, or what follows the `@` in a server's URL. */
export function addressOf(connection: Connection): string {
  if (connection.kind === 'sqlite') return connection.path;
  const { host, port, database } = connection;
  const options = Object.entries(urlOptions(connection))
    .flatMap(([key, value]) => (value ? `${key}=${encodeURIComponent(value).replaceAll('%2F', '/')}` : []))
    .join('&');
  return `${host}${port === undefined ? '' : `:${port}`}/${encodeURIComponent(database)}${options && '?'}${options}`;
}

/** `password` goes in as it is: escaped already, or a `${variable}`. */
export function serverUrl(connection: ServerConnection, password: string | undefined): string {
  const login = encodeURIComponent(connection.user) + (password === undefined ? '' : `:${password}`);
  return `${connection.kind}://${login}@${addressOf(connection)}`;
}
