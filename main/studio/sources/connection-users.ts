// The jobs on disk that name a connection of the open project, and renaming it in them.

import path from 'node:path';
import { HTTPException } from 'hono/http-exception';
import { mapEntries } from '../../../model/edits/entries.ts';
import { withConsequences } from '../../../model/edits/renames.ts';
import { renameVariable } from '../../../model/edits/variables.ts';
import { parseJob } from '../../../model/job-file.ts';
import { formatJob } from '../../../model/job-text.ts';
import type { Job } from '../../../model/job.ts';
import { passwordVariable, placeVariables } from '../../../model/project-file.ts';
import { findProjectFolder } from '../../jobs/find-project.ts';
import { JobTooLarge, readJob, saveJob } from '../job-files.ts';
import { listJobs } from '../list-files.ts';

interface User {
  /** From the project file's folder. */
  readonly file: string;
  readonly job: Job;
  readonly version: string;
}

/** Whether a job takes its connections from the project file that the panel shows, and not from a nearer one. */
export async function sharesProjectFile(folder: string, file: string): Promise<boolean> {
  return (await findProjectFolder(path.join(folder, path.dirname(file)))) === (await findProjectFolder(folder));
}

export async function usersOf(folder: string, name: string): Promise<User[]> {
  const home = (await findProjectFolder(folder)) ?? folder;
  const users: User[] = [];
  for (const file of await listJobs(home)) {
    const found = await readJob(home, file).catch((error: unknown) => {
      if (error instanceof JobTooLarge) return undefined;
      throw error;
    });
    if (found === undefined) continue;
    const { text, version } = found;
    const { job } = parseJob(text);
    const namesIt = job && Object.values(job.nodes).some(({ connection }) => connection === name);
    if (namesIt && (await sharesProjectFile(home, file))) users.push({ file, job, version });
  }
  return users;
}

/** Works out every change, or refuses. The function that it gives writes them. */
export async function prepareRename(folder: string, from: string, to: string): Promise<() => Promise<void>> {
  const [users, home] = [await usersOf(folder, from), await findProjectFolder(folder)];
  if (users.length > 0 && home !== folder) {
    throw new HTTPException(409, {
      message: `Jobs use \`${from}\`. To rename it, open its project, \`${home ?? ''}\`.`,
    });
  }
  const renamed = await Promise.all(users.map(async (user) => ({ ...user, job: await renameIn(user, from, to) })));
  return async () => {
    for (const { file, job, version } of renamed) {
      if ((await saveJob(folder, file, formatJob(job), version)).saved) continue;
      throw new HTTPException(409, { message: `${file} changed meanwhile, so \`${from}\` stays beside \`${to}\`.` });
    }
  };
}

/** The variables that the job declares for the connection follow, or its environments would lose their hold on it. */
async function renameIn({ file, job }: User, from: string, to: string): Promise<Job> {
  const { followRename } = await import('../../../codegen/references/rename.ts');
  const variablesOf = (name: string) => [...Object.values(placeVariables(name)), passwordVariable(name)];
  const declares = (name: string) => Object.hasOwn(job.context ?? {}, name);
  const taken = variablesOf(to).find(declares);
  if (taken !== undefined) {
    const message = `${file} has a variable \`${taken}\`, which a connection \`${to}\` would use. Choose another name.`;
    throw new HTTPException(409, { message });
  }
  const nodes = mapEntries(job.nodes, (node) => (node.connection === from ? { ...node, connection: to } : node));
  return variablesOf(from)
    .filter(declares)
    .reduce<Job>(
      (edited, variable) => {
        const rename = { kind: 'context', from: variable, to: to + variable.slice(from.length) } as const;
        return withConsequences(renameVariable(edited, rename.from, rename.to), followRename(edited, rename));
      },
      { ...job, nodes },
    );
}
