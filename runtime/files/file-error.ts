import { JobError, messageOf } from '../run/job-error.ts';

/** A file as messages name it: by the path that the job wrote, and the node that reads or writes it. */
export interface NamedFile {
  readonly node: string;
  readonly name: string;
}

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EBUSY: 'another program has it open',
  EDQUOT: 'the disk quota is used up',
  EISDIR: 'it is a folder',
  ELOOP: 'its symbolic links form a loop',
  ENAMETOOLONG: 'its name is too long',
  ENOENT: 'it does not exist',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'a part of its path is a file, not a folder',
  EROFS: 'the disk is read-only',
  Z_BUF_ERROR: 'its gzip data is cut short. Copy or download it again',
  Z_DATA_ERROR: 'its gzip data is damaged. Copy or download it again',
};

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** `rest` finishes a sentence that starts with the file's name. */
export function fileError({ node, name }: NamedFile, rest: string): JobError {
  return new JobError(`${name} ${rest}`, { node });
}

export function lineError({ node, name }: NamedFile, line: number, message: string, column?: string): JobError {
  return new JobError(`${name}, line ${line}${column === undefined ? '' : `, column ${column}`}: ${message}`, { node });
}

/** Puts the system's refusal in the user's words. */
export function accessError(file: NamedFile, action: 'read' | 'written', error: unknown): JobError {
  if (error instanceof JobError) return error;
  return fileError(file, `cannot be ${action}: ${CAUSES[codeOf(error)] ?? messageOf(error)}.`);
}
