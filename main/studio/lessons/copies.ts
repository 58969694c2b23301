// The learner's copy of a lesson's job and data.

import { existsSync } from 'node:fs';
import { mkdir, readFile, realpath, rm } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { formatJob } from '../../../model/job-text.ts';
import { inUserData } from '../../app-paths.ts';
import type { FoundLesson } from './catalogue.ts';

function copyOf({ id }: FoundLesson): string {
  return inUserData('lessons', id);
}

/** Writes the files that the copy lacks, and gives its folder. */
export async function makeCopy(found: FoundLesson): Promise<string> {
  const files: [string, Buffer | string][] = [...found.data, [found.jobFile, formatJob(found.job)]];
  for (const [name, content] of files) {
    const file = path.join(copyOf(found), name);
    await mkdir(path.dirname(file), { recursive: true });
    if (!existsSync(file)) await writeFileAtomic(file, content);
  }
  return realpath(copyOf(found));
}

export async function discardCopy(found: FoundLesson): Promise<void> {
  await rm(copyOf(found), { recursive: true, force: true, maxRetries: 5 });
}

export async function findChangedData(found: FoundLesson): Promise<string | undefined> {
  for (const [name, content] of found.data) {
    const copied = await readFile(path.join(copyOf(found), name)).catch(() => undefined);
    if (!copied?.equals(content)) return name;
  }
  return undefined;
}
