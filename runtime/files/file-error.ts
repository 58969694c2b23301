import { JobError } from '../run/job-error.ts';
import { systemCause } from '../run/system-cause.ts';

/** A file as messages name it: by the path that the job wrote, and the node that reads or writes it. */
export interface NamedFile {
  readonly node: string;
  readonly name: string;
}

/** `rest` finishes a sentence that starts with the file's name. */
export function fileError({ node, name }: NamedFile, rest: string): JobError {
  return new JobError(`${name} ${rest}`, { node });
}

export function lineError({ node, name }: NamedFile, line: number, message: string, column?: string): JobError {
  return new JobError(`${name}, line ${line}${column === undefined ? '' : `, column ${column}`}: ${message}`, { node });
}

export function accessError(file: NamedFile, action: 'read' | 'written', error: unknown): JobError {
  if (error instanceof JobError) return error;
  return fileError(file, `cannot be ${action}: ${systemCause(error)}.`);
}
