// A connection as its form holds it: all text, and perhaps unfinished.

import { camelCase, nameFault, upperFirst } from '../../model/edits/names.ts';
import { connectionSchema, type Connection } from '../../model/project-file.ts';
import { baseName } from '../../model/project-paths.ts';

export type Draft = Readonly<
  Record<'name' | 'kind' | 'path' | 'host' | 'port' | 'user' | 'password' | 'database' | 'sslMode', string>
>;

export const SSL_MODES = {
  '': 'If the server has it',
  REQUIRED: 'Required',
  VERIFY_CA: 'Verify the certificate',
  VERIFY_IDENTITY: 'Verify the host too',
  DISABLED: 'Off',
};

export function draftOf(name: string | undefined, connection: Connection | undefined, password = ''): Draft {
  const blank = { kind: 'sqlite', path: '', host: 'localhost', port: '', user: '', database: '', sslMode: '' };
  const draft = { ...blank, ...connection, port: connection?.kind === 'mysql' ? String(connection.port ?? '') : '' };
  return { ...draft, name: name ?? camelCase(baseName(draft.path).replace(/\.\w+$/, '')), password };
}

/** Throws what is wrong with the draft. */
export function connectionOf(draft: Draft, taken: readonly string[]): Connection {
  const fault = draft.name === '' ? 'Type a name.' : nameFault(draft.name, taken);
  if (fault !== undefined) throw new Error(fault);
  const { kind, path, host, port, user, database, sslMode } = draft;
  const { data, error } = connectionSchema.safeParse(
    kind === 'sqlite'
      ? { kind, path: path.trim() }
      : {
          kind,
          host: host.trim(),
          port: port ? Number(port) : undefined,
          user,
          database,
          sslMode: sslMode || undefined,
        },
  );
  if (data) return data;
  const key = String(error.issues[0]?.path[0]).replace('path', 'file');
  const rules: Partial<Record<string, string>> = { host: 'a name or an address', port: 'a number from 1 to 65535' };
  throw new Error(`${upperFirst(key)} must be ${rules[key] ?? 'filled in'}.`);
}
