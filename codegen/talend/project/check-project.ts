// Holds each converted job against our own checker, so that none is called converted that would not run.

import { posix } from 'node:path';
import type { CalledJob, JobProject } from '../../../model/job-project.ts';
import { formatJob } from '../../../model/job-text.ts';
import type { Job } from '../../../model/job.ts';
import { passwordVariable, type Connection } from '../../../model/project-file.ts';
import type { ImportedJob, ImportRemark, ImportReport } from '../../../model/talend-import.ts';
import { messageOf } from '../../../model/values/error-message.ts';
import { checkJob } from '../../pipeline.ts';
import { reachedFrom } from '../reach.ts';
import type { ConvertedProject, Pause, ProjectJob } from './convert-project.ts';
import { isAbsolute } from './paths.ts';

export interface CheckedProject {
  readonly report: ImportReport;
  /** The text of each job file, by its path. */
  readonly texts: ReadonlyMap<string, string>;
  readonly connections: Readonly<Record<string, Connection>>;
}

interface Call {
  readonly node: string;
  /** As the caller has it, and from the folder of the import. */
  readonly path: string;
  readonly file: string;
}

export async function checkProject({ jobs, skipped, roots }: ConvertedProject, pause?: Pause): Promise<CheckedProject> {
  const texts = new Map(jobs.map(({ file, job }) => [file, formatJob(job)]));
  const connections = Object.fromEntries(jobs.flatMap((job) => Object.entries(job.connections)));
  const saved = JSON.stringify({ millrace: 1, connections });
  const around = (file: string): JobProject => ({ steps: file.split('/').slice(0, -1), text: saved });
  const calledAt = (file: string): CalledJob => {
    const text = texts.get(file);
    return text === undefined ? { unreadable: 'it could not be imported' } : { text, project: around(file) };
  };

  const own = new Map<ProjectJob, ImportRemark[]>();
  for (const job of jobs) {
    await pause?.(job.name);
    const called = Object.fromEntries(callsOf(job).map(({ path, file }) => [path, calledAt(file)]));
    const found = checkerTodos(job, texts.get(job.file) ?? '', { ...around(job.file), called });
    own.set(job, [...remarksOf(job, 'todo'), ...found]);
  }
  const reported = jobs.map((job): ImportedJob => {
    const { name, file, source } = job;
    const todos = [...(own.get(job) ?? []), ...callTodos(job, own)];
    return { name, file, source, todos, notes: notesOf(job), secrets: secretsOf(job) };
  });
  return { report: { jobs: reported, skipped, roots }, texts, connections };
}

function callsOf({ job, file }: ProjectJob): Call[] {
  return Object.entries(job.nodes).flatMap(([node, { component, job: path }]) =>
    component === 'run-job' && typeof path === 'string' ? { node, path, file: posix.join(file, '..', path) } : [],
  );
}

function remarksOf({ remarks }: ProjectJob, wanted: 'todo' | 'note'): ImportRemark[] {
  const listed = remarks.filter(({ kind }) => kind === wanted);
  const unique = new Map(
    listed.map(({ origin, text }) => [`${origin ?? ''} ${text}`, { ...(origin && { node: origin }), text }]),
  );
  return [...unique.values()];
}

/** Without what the remarks say already, and what is a child's to tell. A warning means that rows may be wrong. */
function checkerTodos({ job, remarks }: ProjectJob, text: string, project: JobProject): ImportRemark[] {
  const isTold = (node: string, message: string) =>
    job.nodes[node]?.component === 'placeholder'
      ? remarks.some((remark) => remark.kind === 'todo' && message.endsWith(remark.text))
      : /^`[^`]+` calls `[^`]+`, which has an? (error|warning)\./.test(message);
  try {
    return checkJob(text, project)
      .outline.diagnostics.filter(({ severity, node = '', message }) => severity !== 'hint' && !isTold(node, message))
      .map(({ message }) => ({ text: message }));
  } catch (error) {
    return [{ text: `Millrace failed while checking it (${messageOf(error)}).` }];
  }
}

function callTodos(caller: ProjectJob, own: ReadonlyMap<ProjectJob, readonly ImportRemark[]>): ImportRemark[] {
  const jobsAt = ({ file }: Call) => [...own.keys()].filter((job) => job.file === file);
  const reachedBy = (calls: readonly Call[]) =>
    reachedFrom(calls.flatMap(jobsAt), (job) => callsOf(job).flatMap(jobsAt));
  const isUnfinished = (job: ProjectJob) => own.get(job)?.length !== 0 || reachedBy(callsOf(job)).includes(job);

  return callsOf(caller).flatMap((call) => {
    const reached = reachedBy([call]);
    const [child] = reached;
    if (child === undefined) return [];
    const todo = (rest: string) => ({ node: call.node, text: `It calls \`${child.name}\`, ${rest}` });
    if (reached.includes(caller))
      return todo('which leads back to this job. No job can call itself here, so use a loop.');
    if (reached.some(isUnfinished)) return todo('which has work left.');
    const isApart = posix.dirname(child.file) !== posix.dirname(caller.file);
    return isApart && relativePathsOf(child.job).length > 0
      ? todo(
          "whose relative paths start at its own folder here, and not at this job's. Make them absolute, or move it.",
        )
      : [];
  });
}

function relativePathsOf({ nodes }: Job): string[] {
  return Object.values(nodes).flatMap(({ path }) =>
    typeof path === 'string' && !isAbsolute(path) && !/^(\$\{|-$)/.test(path) ? path : [],
  );
}

function notesOf(job: ProjectJob): ImportRemark[] {
  const [path] = relativePathsOf(job.job);
  const relative =
    path === undefined ? [] : [{ text: `A relative path, such as \`${path}\`, starts at the job's folder.` }];
  return [...remarksOf(job, 'note'), ...relative];
}

function secretsOf({ job, connections }: ProjectJob): string[] {
  const declared = Object.entries(job.context ?? {}).flatMap(([name, { secret, value }]) =>
    secret && value === undefined ? name : [],
  );
  const servers = Object.entries(connections).filter(([, { kind }]) => kind !== 'sqlite');
  return [...new Set([...declared, ...servers.map(([name]) => passwordVariable(name))])];
}
