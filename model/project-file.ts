// What a project keeps beside its jobs: connections and schemas. It has no place for a password.

import { z } from 'zod';
import { columnList, identifier } from './setting-schemas.ts';

export const PROJECT_FILE = 'millrace.project.json';

const filled = z.string().min(1);

export const connectionSchema = z.discriminatedUnion('kind', [
  /** `path` starts at the project's folder. */
  z.strictObject({ kind: z.literal('sqlite'), path: filled }),
  z.strictObject({
    kind: z.literal('mysql'),
    host: z.string().regex(/^([\w.-]+|\[[\da-f:.]+\])$/i, 'must be a host name or an address'),
    port: z.int().min(1).max(65535).optional(),
    user: filled,
    database: filled,
    sslMode: z.enum(['DISABLED', 'PREFERRED', 'REQUIRED', 'VERIFY_CA', 'VERIFY_IDENTITY']).optional(),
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
export type ProjectFile = z.infer<typeof projectFileSchema>;

/** The secret context variable through which jobs get a connection's password. */
export function passwordVariable(connection: string): string {
  return `${connection}Password`;
}

/** `password` goes in as it is: escaped already, or a `${variable}`. */
export function mysqlUrl(connection: Extract<Connection, { kind: 'mysql' }>, password: string | undefined): string {
  const { host, port, user, database, sslMode } = connection;
  const login = encodeURIComponent(user) + (password === undefined ? '' : `:${password}`);
  const options = sslMode === undefined ? '' : `?ssl-mode=${sslMode}`;
  return `mysql://${login}@${host}${port === undefined ? '' : `:${port}`}/${encodeURIComponent(database)}${options}`;
}
