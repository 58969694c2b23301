// It has no dependencies, so that running a cached job loads none.

export const PROJECT_FILE = 'millrace.project.json';

/** A TypeScript file of the project's own. Its path starts at the project's folder, and has forward slashes. */
export type ProjectSource = { readonly file: string } & ({ readonly text: string } | { readonly unreadable: string });

/** A job that another calls. */
export type CalledJob = { readonly text: string; readonly project?: JobProject } | { readonly unreadable: string };

/** What lies around a job, unchecked: the nearest project file at or above its folder, and what else it may use. */
export type JobProject = {
  /** The folders from the project's down to the job's. */
  readonly steps: readonly string[];
  readonly routines?: readonly ProjectSource[];
  readonly components?: readonly ProjectSource[];
  /** By the paths that the job has for them. */
  readonly called?: Readonly<Record<string, CalledJob>>;
} & ({ readonly text: string } | { readonly unreadable: string } | { readonly hasNoFile: true });
