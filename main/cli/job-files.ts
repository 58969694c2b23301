// Reading the job files that a command names, and printing what is wrong with them.

import { createReadStream } from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { JOB_TOO_LARGE, MAX_JOB_BYTES } from '../../model/job-size.ts';
import { jobNameOf } from '../../model/job-name.ts';
import type { JobProject } from '../../model/job-project.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { systemCause } from '../../runtime/run/system-cause.ts';
import { projectWithCalls } from '../jobs/called-jobs.ts';
import { compileJob, type CompiledJob } from '../jobs/compile.ts';

export const EXIT_INVALID = 2;

export interface JobFile {
  readonly name: string;
  readonly folder: string;
  readonly text: string;
  readonly project: JobProject | undefined;
}

export async function readJobFile(file: string): Promise<JobFile> {
  const bytes = await buffer(createReadStream(file, { end: MAX_JOB_BYTES })).catch((error: unknown) => {
    throw new UsageError(`cannot read the job ${file}: ${systemCause(error)}.`);
  });
  if (bytes.length > MAX_JOB_BYTES) throw new UsageError(`${file} ${JOB_TOO_LARGE}`);
  const folder = path.dirname(path.resolve(file));
  const text = decode(bytes, file);
  return { name: jobNameOf(path.basename(file)), folder, text, project: await projectWithCalls(folder, text) };
}

function decode(bytes: Uint8Array, file: string): string {
  try {
    // Windows PowerShell saves UTF-16.
    const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError(`cannot read the job ${file}: it is not UTF-8 text.`);
  }
}

/** Makes a job ready to run, and prints its errors and warnings. */
export async function compileJobFile(file: string): Promise<JobFile & CompiledJob> {
  const jobFile = await readJobFile(file);
  const compiled = await compileJob(jobFile.name, jobFile.text, jobFile.project);
  printDiagnostics(
    file,
    compiled.diagnostics.filter(({ severity }) => severity !== 'hint'),
  );
  return { ...jobFile, ...compiled };
}

/** In the form that editors can follow: `file:line:column: severity: message [code]`. */
export function printDiagnostics(file: string, diagnostics: readonly Diagnostic[]): void {
  for (const { line, column, severity, message, code, fixes = [] } of diagnostics) {
    const place = [file, line, column].filter((part) => part !== undefined).join(':');
    process.stderr.write(`${place}: ${severity}: ${message} [${code}]\n`);
    if (fixes.length > 0) process.stderr.write(`  Fixes: ${fixes.map(({ title }) => title).join(' · ')}\n`);
  }
}
