// Reads the files that people write by hand: jobs, tests, the project file, routines and components.

import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { MAX_JOB_BYTES, MAX_JOB_MIB } from '../../model/job-size.ts';
import { systemCause } from '../../runtime/run/system-cause.ts';

/** What is `unreadable` goes on after "cannot be read: ". */
export type ReadText = { readonly text: string } | { readonly unreadable: string };

/** It may be a pipe. */
export async function readText(file: string): Promise<ReadText> {
  try {
    const bytes = await buffer(createReadStream(file, { end: MAX_JOB_BYTES }));
    return bytes.length > MAX_JOB_BYTES ? { unreadable: `it is larger than ${MAX_JOB_MIB} MiB` } : decoded(bytes);
  } catch (error) {
    return { unreadable: systemCause(error) };
  }
}

/** For a file that the user did not name. A pipe in its place would be waited for. */
export async function readProjectText(file: string): Promise<ReadText> {
  const found = await stat(file).catch(() => undefined);
  return found?.isFile() === false ? { unreadable: 'it is not a file' } : readText(file);
}

function decoded(bytes: Uint8Array): ReadText {
  // Windows PowerShell saves UTF-16.
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';
  try {
    return { text: new TextDecoder(encoding, { fatal: true }).decode(bytes) };
  } catch {
    return { unreadable: 'it is not UTF-8 text. Save it as UTF-8' };
  }
}
