// Secrets reach a job through its environment: other users of the machine can read a process's arguments.

import { selfContained } from '../../../codegen/resolve/connections.ts';
import { parseJob } from '../../../model/job-file.ts';
import type { JobProject } from '../../../model/job-project.ts';
import { environmentName } from '../../../model/values/environment-name.ts';
import { fromProcess } from '../../../runtime/run/context-values.ts';

/** With the passwords of its connections, and the secrets of the jobs that it calls. */
function secretsOf(text: string, project: JobProject | undefined): string[] {
  const { context = {} } = parseJob(selfContained(text, project)).job ?? {};
  const own = Object.keys(context).filter((name) => context[name]?.secret === true);
  const called = Object.values(project?.called ?? {}).flatMap((job) =>
    'text' in job ? secretsOf(job.text, job.project) : [],
  );
  return [...new Set([...own, ...called])];
}

/** Those that the studio's own environment does not hold. */
export function secretsToAsk(text: string, project: JobProject | undefined): string[] {
  return secretsOf(text, project).filter((name) => fromProcess(name).length === 0);
}

/** The environment variables from which a built script takes its secrets. */
export function secretVariablesOf(text: string, project: JobProject | undefined): string[] {
  return secretsOf(text, project).map(environmentName);
}

export function secretEnvironment(secrets: Readonly<Record<string, string>>): Record<string, string> {
  return Object.fromEntries(Object.entries(secrets).map(([name, value]) => [environmentName(name), value]));
}
