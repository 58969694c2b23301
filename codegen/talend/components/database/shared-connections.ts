// A connection that is registered under a name is one and the same in a job and in all that it calls.

import type { TalendProject } from '../../conversion.ts';
import type { TalendJob, TalendNode } from '../../item/process.ts';
import { Settings } from '../../settings.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { childReferenceOf } from '../control/child-job.ts';
import { commitsByItself, connectionNameOf, isWriter, roleOf } from './kinds.ts';

export function sharedNameOf(connection: TalendNode): string | undefined {
  const settings = new Settings(connection.parameters);
  return settings.flag('USE_SHARED_CONNECTION') ? settings.raw('SHARED_CONNECTION_NAME').trim() : undefined;
}

/** Whether the job that a tRunJob calls writes on the connection, and leaves the commit to its caller. */
export function leavesWrites(
  project: TalendProject,
  call: TalendNode,
  connection: TalendNode,
  seen = new Set<TalendJob>(),
): boolean {
  const name = sharedNameOf(connection);
  const child = name === undefined ? undefined : childOf(project, call);
  if (child === undefined || seen.has(child)) return false;
  seen.add(child);
  const twins = child.nodes.filter((node) => roleOf(node) === 'Connection' && sharedNameOf(node) === name);
  for (const twin of twins) refuseOtherServer(connection, twin, child);
  const users = child.nodes.filter((node) => twins.some((twin) => twin.name === connectionNameOf(node)));
  if (users.some((node) => roleOf(node) === 'Commit') || twins.some(commitsByItself)) return false;
  return users.some(isWriter) || child.nodes.some((node) => leavesWrites(project, node, connection, seen));
}

function childOf(project: TalendProject, { component, parameters }: TalendNode): TalendJob | undefined {
  const settings = new Settings(parameters);
  if (component !== 'tRunJob' || settings.flag('USE_INDEPENDENT_PROCESS')) return undefined;
  return project.child(childReferenceOf(settings))?.job;
}

/** In Talend the child's own settings go unused, and here they count. */
function refuseOtherServer(connection: TalendNode, twin: TalendNode, child: TalendJob): void {
  const differs = (name: string) => {
    const [one = '', other = ''] = [connection, twin].map(({ parameters }) => parameters.get(name)?.value.trim());
    return one !== other && [one, other].some((text) => /^"[^"]*"$/.test(text));
  };
  if (['HOST', 'DBNAME', 'URL'].some(differs))
    throw new Unconvertible(
      `It is shared with \`${twin.name}\` of ${child.name}, which names another database. Make them the same, and import again.`,
    );
}
