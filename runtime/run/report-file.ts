import { accessSync, constants, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { RunReport } from '../../model/run-event.ts';
import { UsageError } from './job-error.ts';
import { systemCause } from './system-cause.ts';

/** Refuses a place that cannot be written before the job starts. Gives the function that writes the report. */
export function reportWriter(file: string): (report: RunReport) => void {
  function attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      throw new UsageError(`cannot write the report ${file}: ${systemCause(error)}.`);
    }
  }
  attempt(() => {
    mkdirSync(path.dirname(file), { recursive: true });
    if (existsSync(file) && statSync(file).isDirectory()) throw new Error('it is a folder');
    accessSync(existsSync(file) ? file : path.dirname(file), constants.W_OK);
  });
  return (report) => attempt(() => writeFileSync(file, `${JSON.stringify(report, null, 2)}\n`));
}
