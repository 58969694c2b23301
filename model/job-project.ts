// It has no dependencies, so that running a cached job loads none.

export const PROJECT_FILE = 'millrace.project.json';

/** A TypeScript file of the project's own. Its path starts at the project's folder, and has forward slashes. */
export type ProjectSource = { readonly file: string } & ({ readonly text: string } | { readonly unreadable: string });

/** The nearest project file at or above a job's folder, unchecked, and the code that lies beside it. */
export type JobProject = {
  /** The folders from the project's down to the job's. */
  readonly steps: readonly string[];
  readonly routines?: readonly ProjectSource[];
  readonly components?: readonly ProjectSource[];
} & ({ readonly text: string } | { readonly unreadable: string });
