// Saved connections: looking into one, and making a reader of one of its tables.

import { parseResponse } from 'hono/client';
import type { Point } from '../../model/edits/nodes.ts';
import { secretFor } from '../../model/edits/variables.ts';
import { mysqlUrl, passwordVariable, type Connection } from '../../model/project-file.ts';
import { pathFromJob } from '../../model/project-paths.ts';
import { ask } from '../state/dialog.ts';
import { askForTrust } from '../state/permission.ts';
import { jobInTab, projectFolder, updateJob } from '../state/store.ts';
import { jobForSource, placeReaders } from './placing.ts';
import { sourcesApi, useSources } from './source-store.ts';

export function keepPassword(name: string, password: string | undefined): void {
  const passwords = new Map(useSources.getState().passwords);
  if (password === undefined) passwords.delete(name);
  else passwords.set(name, password);
  useSources.setState({ passwords });
}

/** Asks for trust and for a password where they are missing. Gives nothing if the user declines. */
export async function lookInto(
  name: string,
  connection: Connection,
  wanted: { table?: string; password?: string } = {},
) {
  const folder = projectFolder();
  const needs = await parseResponse(sourcesApi.databases.needs.$post({ json: { folder, name } }));
  if (needs.trust && !(await askToTrustConnections())) return undefined;
  let password = wanted.password ?? useSources.getState().passwords.get(name);
  if (connection.kind === 'mysql' && password === undefined && needs.password) {
    password = await askForPassword(name, `${connection.user}@${connection.host}`);
    if (password === undefined) return undefined;
  }
  const json = { folder, name, connection, table: wanted.table, password: password || undefined };
  // A wrong password must be asked for again.
  if (wanted.password === undefined && wanted.table === undefined) keepPassword(name, undefined);
  const answer = await parseResponse(sourcesApi.databases.connection.$post({ json }));
  if (wanted.password === undefined) keepPassword(name, password);
  return answer;
}

function askToTrustConnections(): Promise<boolean> {
  const folder = projectFolder();
  const message = `A connection reaches the database that the project names, and trusting it lets its jobs run too. Go on only if you trust the authors of \`${folder}\`.`;
  return askForTrust(message, 'Trust and connect');
}

async function askForPassword(name: string, login: string): Promise<string | undefined> {
  let password: string | undefined;
  await ask({
    title: `Password for ${name}`,
    message: `For \`${login}\`. It is never saved in the project.`,
    fields: [{ label: 'Password', isSecret: true }],
    choices: ['Connect'],
    accept: ([typed]) => void (password = typed),
  });
  return password;
}

/** Null removes it. */
export async function saveConnection(name: string, connection: Connection | null, was?: string): Promise<void> {
  const json = { folder: projectFolder(), name, was, connection };
  useSources.setState({ saved: await parseResponse(sourcesApi.saved.connection.$put({ json })) });
}

export async function removeConnection(name: string): Promise<void> {
  const message = 'The database stays as it is, and so do the jobs that read it.';
  if (!(await ask({ title: `Remove the connection ${name}?`, message, choices: ['Remove'] }))) return;
  await saveConnection(name, null);
  keepPassword(name, undefined);
}

export async function addTable(name: string, table: string, at?: Point): Promise<void> {
  const connection = useSources.getState().saved?.connections?.[name];
  const inference = connection && (await lookInto(name, connection, { table }))?.inference;
  if (connection === undefined || inference === undefined) return;
  const file = await jobForSource(table);
  const job = jobInTab(file)?.job;
  if (job === undefined) throw new Error('The job is damaged. Mend it before you add a reader.');
  const { columns, settings, notes } = inference;
  const readerAt = (url: string) => [
    { source: table, node: { component: 'read-db', url, ...settings, columns }, notes },
  ];
  if (connection.kind === 'sqlite') {
    placeReaders(file, readerAt(`sqlite:${pathFromJob(file, connection.path)}`), at);
    return;
  }
  const secret = secretFor(job, passwordVariable(name));
  placeReaders(file, readerAt(mysqlUrl(connection, `\${${secret.name}}`)), at, secret.declare);
  const password = useSources.getState().passwords.get(name);
  if (password !== undefined) updateJob(file, ({ secrets }) => ({ secrets: { ...secrets, [secret.name]: password } }));
}
