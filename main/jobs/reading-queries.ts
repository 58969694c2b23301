// Readers open their database for reading only. That leaves a few statements that can still change something, such as
// SQLite's pragmas and MySQL's procedures and INTO OUTFILE, so a run that promises to write nothing refuses those.

import { componentOutlines } from '../../components-lib/index.ts';
import { parseJob } from '../../model/job-file.ts';
import type { JobProject } from '../../model/job-project.ts';
import { settingsOf, type Job } from '../../model/job.ts';
import { markedSettings } from '../../model/marked-settings.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { compileJob, type CompiledJob } from './compile.ts';

/** MySQL runs what stands in a comment that starts with `!`. */
const LEAD = /^(?:[\s(]|--.*\n|#.*\n|\/\*(?!M?!)(?:[^*]|\*(?!\/))*\*\/)*/;
const READS = /^(?:select|with|values|table|show)\b/i;
const WRITES_FILE = /\binto\b[^]*\b(?:outfile|dumpfile)\b/i;

/** Builds a job for a run that writes nothing. Throws a UsageError if one of its queries could. */
export async function compileReadingJob(name: string, text: string, project?: JobProject): Promise<CompiledJob> {
  const [compiled, { job }] = [await compileJob(name, text, project), parseJob(text)];
  if (job && compiled.script !== undefined) refuseWritingQueries(job);
  return compiled;
}

export function refuseWritingQueries(job: Job): void {
  const readers = componentOutlines().filter(({ family }) => family === 'read');
  for (const [name, node] of Object.entries(job.nodes)) {
    const reader = readers.find((component) => component.name === node.component);
    for (const { mark, text } of reader ? markedSettings(reader.settings, settingsOf(node)) : []) {
      if (mark.role !== 'sql' || (READS.test(text.replace(LEAD, '')) && !WRITES_FILE.test(text))) continue;
      throw new UsageError(
        `The query of \`${name}\` could change something, so only a real run sends it. Use a plain SELECT to see its rows here.`,
      );
    }
  }
}
