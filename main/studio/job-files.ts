// Reads and saves the job files of one project, and no other file.

import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { HTTPException } from 'hono/http-exception';
import writeFileAtomic from 'write-file-atomic';
import { JOB_TOO_LARGE, MAX_JOB_BYTES } from '../../model/job-size.ts';
import { JOB_SUFFIX } from '../../model/job.ts';
import { digestOf } from './digest.ts';
import { placeInside } from './real-paths.ts';

export interface JobFile {
  readonly text: string;
  /** Changes whenever the text does. */
  readonly version: string;
}

export interface SaveResult {
  /** False if the file was not at the expected version, and so was left alone. */
  readonly saved: boolean;
  /** What the disk holds now. */
  readonly current: JobFile;
}

export class JobTooLarge extends HTTPException {
  constructor(file: string) {
    super(413, { message: `${path.basename(file)} ${JOB_TOO_LARGE}` });
  }
}

/** The real path of a job file, which need not exist yet. */
export async function locateJob(folder: string, file: string): Promise<string> {
  const real = await placeInside(folder, file);
  if (!real?.endsWith(JOB_SUFFIX)) {
    throw new HTTPException(403, { message: `${file} is not a job file of the open project.` });
  }
  return real;
}

export async function readJob(folder: string, file: string): Promise<JobFile> {
  const found = await readIfPresent(await locateJob(folder, file));
  if (found === undefined) throw new HTTPException(404, { message: `The project has no job ${file}.` });
  return found;
}

/** In the order of `files`, with null for one that has gone. */
export function versionsOf(folder: string, files: readonly string[]): Promise<(string | null)[]> {
  return Promise.all(files.map(async (file) => (await readIfPresent(await locateJob(folder, file)))?.version ?? null));
}

/** `expected` is the version that the edits started from, or null for a new job. */
export async function saveJob(
  folder: string,
  file: string,
  text: string,
  expected: string | null,
): Promise<SaveResult> {
  const real = await locateJob(folder, file);
  if (Buffer.byteLength(text) > MAX_JOB_BYTES) throw new JobTooLarge(file);
  const current = await readIfPresent(real);
  if (current !== undefined && current.version !== expected) return { saved: false, current };
  await mkdir(path.dirname(real), { recursive: true });
  await writeFileAtomic(real, text);
  return { saved: true, current: versioned(text) };
}

async function readIfPresent(file: string): Promise<JobFile | undefined> {
  try {
    const bytes = await buffer(createReadStream(file, { end: MAX_JOB_BYTES }));
    if (bytes.length > MAX_JOB_BYTES) throw new JobTooLarge(file);
    return versioned(decoded(bytes));
  } catch (error) {
    if (error instanceof Error && 'code' in error && error.code === 'ENOENT') return undefined;
    throw error;
  }
}

/** Saving writes UTF-8. Text that is not Unicode is taken as Windows saves it, so that no character of it is lost. */
function decoded(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  // Without `stream`, Node 20 takes windows-1252 for Latin-1.
  return isUtf8(bytes) ? bytes.toString() : new TextDecoder('windows-1252').decode(bytes, { stream: true });
}

function versioned(text: string): JobFile {
  return { text, version: digestOf(text) };
}
