// Secrets reach a job through its environment: other users of the machine can read a process's arguments.

import { selfContained } from '../../codegen/resolve/connections.ts';
import { parseJob } from '../../model/job-file.ts';
import type { JobProject } from '../../model/job-project.ts';
import { fromProcess } from '../../runtime/run/context-values.ts';

function environmentName(variable: string): string {
  return `MILLRACE_${variable.toUpperCase()}`;
}

/** The job's secrets that the studio's own environment does not hold. */
function missingSecrets(text: string): string[] {
  return Object.entries(parseJob(text).job?.context ?? {})
    .filter(([name, { secret }]) => secret === true && fromProcess(name).length === 0)
    .map(([name]) => name);
}

/** Also the passwords of its connections, and all that the jobs which it calls lack. */
export function secretsToAsk(text: string, project: JobProject | undefined): string[] {
  const called = Object.values(project?.called ?? {}).flatMap((job) =>
    'text' in job ? secretsToAsk(job.text, job.project) : [],
  );
  return [...new Set([...missingSecrets(selfContained(text, project)), ...called])];
}

export function secretEnvironment(secrets: Readonly<Record<string, string>>): Record<string, string> {
  return Object.fromEntries(Object.entries(secrets).map(([name, value]) => [environmentName(name), value]));
}
