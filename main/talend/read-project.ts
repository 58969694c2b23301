import path from 'node:path';
import { convertProject, type ConvertedProject, type Pause } from '../../codegen/talend/project/convert-project.ts';
import { isAbsolute } from '../../codegen/talend/project/paths.ts';
import type { PathMapping } from '../../model/talend-import.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { openTalendFiles } from './talend-files.ts';

/**
 * A new root that is relative starts at `base`, and is made absolute: jobs in different folders must mean one file by it.
 * It fails if there is no job at all.
 */
export async function readTalendProject(
  source: string,
  mappings: readonly PathMapping[],
  base: string,
  pause?: Pause,
): Promise<ConvertedProject> {
  const whole = (to: string) => (isAbsolute(to) ? to : path.resolve(base, to).replaceAll(path.sep, '/'));
  const absolute = mappings.map(({ from, to }) => ({ from, to: whole(to) }));
  const project = await convertProject(await openTalendFiles(source), absolute, pause);
  if (project.jobs.length > 0) return project;
  const reasons = project.skipped.map((item) => `\n${item.source}: ${item.reason}`).join('');
  throw new UsageError(
    `${source} has no Talend job to import.${reasons || ' A job is an .item file, mostly under `process`.'}`,
  );
}
