// Puts a URL in the place of each connection that a node names. Its parts are context variables, whose defaults are the
// project's, so a built script needs no project file, and a run can point it at another server.

import { COMPONENTS } from '../../components-lib/index.ts';
import { diagnostic } from '../../model/diagnostic.ts';
import { mapEntries, withoutEntries } from '../../model/edits/entries.ts';
import { parseJob } from '../../model/job-file.ts';
import { PROJECT_FILE, type JobProject } from '../../model/job-project.ts';
import type { Job, JobNode, Variable } from '../../model/job.ts';
import {
  addressOf,
  parseProjectFile,
  passwordVariable,
  placeVariables,
  withFiles,
  type Connection,
} from '../../model/project-file.ts';
import { pathFromJob } from '../../model/project-paths.ts';
import { suggest } from '../../model/suggest.ts';
import type { Report } from './graph.ts';

export interface JobConnections {
  /** With paths that start at the job's folder. */
  readonly known: Readonly<Record<string, Connection>>;
  /** What a name that is not among them comes up against, as the rest of a sentence. */
  lacking(name: string): string;
}

export function connectionsOf(project: JobProject | undefined): JobConnections {
  const none = (reason: string) => ({ known: {}, lacking: () => reason });
  if (project === undefined || 'hasNoFile' in project) {
    return none(`which is not known. Add it to a \`${PROJECT_FILE}\` in the job's folder, or in one above it.`);
  }
  const fromJob = (file: string) => pathFromJob([...project.steps, ''].join('/'), file);
  const file = `\`${fromJob(PROJECT_FILE)}\``;
  if ('unreadable' in project) return none(`but ${file} cannot be read: ${project.unreadable}.`);
  const parsed = parseProjectFile(project.text);
  if ('fault' in parsed) return none(`but ${file} is damaged: ${parsed.fault}`);
  const known = mapEntries(parsed.saved.connections ?? {}, (connection) => withFiles(connection, fromJob));
  return { known, lacking: (name) => `which ${file} does not have.${suggest(name, Object.keys(known))}` };
}

/** A node whose connection is not known stays as it is, and still gives its columns. */
export function withConnections(job: Job, connections: JobConnections, report: Report): Job {
  const context = new Map(Object.entries(job.context ?? {}));
  const nodes = mapEntries(job.nodes, (node, nodeName): JobNode => {
    const name = connectionNamedBy(node);
    if (name === undefined) return node;
    const connection = Object.hasOwn(connections.known, name) ? connections.known[name] : undefined;
    if (connection === undefined) {
      const message = `In \`${nodeName}\`, \`connection\` names \`${name}\`, ${connections.lacking(name)}`;
      report(diagnostic('invalid-setting', message, { node: nodeName, path: ['connection'] }));
      return node;
    }
    const { url, variables } = partsOf(name, connection);
    for (const [key, implied] of Object.entries(variables)) context.set(key, merged(implied, context.get(key)));
    return { component: node.component, ...withoutEntries(node, ['connection']), url };
  });
  return context.size === 0 ? job : { ...job, context: Object.fromEntries(context), nodes };
}

/** The text of a job that does the same without its project, for hosts that make other jobs from it. */
export function selfContained(text: string, project: JobProject | undefined): string {
  const { job } = parseJob(text);
  if (job === undefined || !Object.values(job.nodes).some(connectionNamedBy)) return text;
  return JSON.stringify(withConnections(job, connectionsOf(project), () => undefined));
}

/** The node's own check reports a connection beside a URL, or one in a component that takes none. */
function connectionNamedBy({ component, connection, url }: JobNode): string | undefined {
  if (typeof connection !== 'string' || connection === '' || url !== undefined) return undefined;
  const settings = COMPONENTS.find(({ outline }) => outline.name === component)?.outline.settings;
  return settings?.properties?.connection && connection;
}

function partsOf(name: string, connection: Connection): { url: string; variables: Record<string, Variable> } {
  const [{ address, user }, password] = [placeVariables(name), passwordVariable(name)];
  const part = (what: string, value: string) => ({
    type: 'string',
    value,
    description: `The ${what} of the connection ${name}`,
  });
  if (connection.kind === 'sqlite') {
    return { url: `sqlite:\${${address}}`, variables: { [address]: part('file', connection.path) } };
  }
  return {
    url: `${connection.kind}://\${${user}}:\${${password}}@\${${address}}`,
    variables: {
      [address]: part('host, database and options', addressOf(connection)),
      [user]: part('user', connection.user),
      [password]: { ...part('password', ''), secret: true },
    },
  };
}

/** A job declares one of these variables itself to give it a value in an environment. */
function merged(implied: Variable, declared: Variable | undefined): Variable {
  if (declared === undefined) return implied;
  return declared.secret || implied.secret ? declared : { ...declared, value: declared.value ?? implied.value };
}
