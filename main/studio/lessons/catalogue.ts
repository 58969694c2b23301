// Finds the lessons: those that ship with Millrace, then those in the project's `lessons` folder.

import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { parseJob } from '../../../model/job-file.ts';
import { JOB_SUFFIX, type Job } from '../../../model/job.ts';
import { findMisfits } from '../../../model/lesson-job.ts';
import { parseLesson, type Lesson } from '../../../model/lesson.ts';
import { messageOf } from '../../../model/values/error-message.ts';
import { lessonsFolder } from '../../app-paths.ts';
import { digestOf } from '../digest.ts';
import { readLessonFiles, type LessonFiles } from './lesson-files.ts';

export interface FoundLesson {
  /** Names the learner's copy and progress. It is unique among all projects. */
  readonly id: string;
  /** The folder's name without its leading number, so that reordering lessons keeps the progress. */
  readonly name: string;
  readonly isShipped: boolean;
  readonly folder: string;
  readonly lesson: Lesson;
  readonly jobFile: string;
  readonly job: Job;
  /** All but the lesson file and the job. */
  readonly data: LessonFiles;
}

export interface BrokenLesson {
  readonly folder: string;
  readonly faults: readonly string[];
}

const LESSON_FILE = 'lesson.json';

export async function findLessons(project: string): Promise<{ lessons: FoundLesson[]; broken: BrokenLesson[] }> {
  const own = path.join(project, 'lessons');
  const ownPrefix = `${digestOf(project, 12)}-`;
  const lessons: FoundLesson[] = [];
  const broken: BrokenLesson[] = [];
  for (const shelf of new Set([lessonsFolder, own])) {
    const isShipped = shelf === lessonsFolder;
    for (const folder of await lessonFoldersIn(shelf)) {
      const name = path.basename(folder).replace(/^\d+-(?=[^.])/, '');
      const id = isShipped ? name : ownPrefix + name;
      const read = lessons.some((other) => other.id === id)
        ? { faults: [`Another lesson is named \`${name}\` too. Rename one of the folders.`] }
        : await readLesson(folder).catch((error: unknown) => ({ faults: [messageOf(error)] }));
      if ('faults' in read) broken.push({ folder: path.relative(path.dirname(shelf), folder), faults: read.faults });
      else lessons.push({ id, name, isShipped, folder, ...read });
    }
  }
  return { lessons, broken };
}

async function lessonFoldersIn(shelf: string): Promise<string[]> {
  const entries = await readdir(shelf, { withFileTypes: true }).catch(() => []);
  return entries
    .filter((entry) => entry.isDirectory() && existsSync(path.join(shelf, entry.name, LESSON_FILE)))
    .map(({ name }) => path.join(shelf, name))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}

type Contents = Pick<FoundLesson, 'lesson' | 'jobFile' | 'job' | 'data'>;

async function readLesson(folder: string): Promise<Contents | { faults: string[] }> {
  const files = await readLessonFiles(folder);
  const faultsIn = (file: string, faults: readonly string[]) => ({
    faults: faults.map((fault) => `${file}: ${fault}`),
  });

  const parsed = parseLesson(files.get(LESSON_FILE)?.toString() ?? '');
  if ('faults' in parsed) return faultsIn(LESSON_FILE, parsed.faults);

  const jobFiles = [...files.keys()].filter((file) => file.endsWith(JOB_SUFFIX) && !file.includes('/'));
  const [jobFile] = jobFiles;
  if (jobFile === undefined || jobFiles.length > 1) {
    return { faults: [`The folder must hold one \`${JOB_SUFFIX}\` file, and holds ${jobFiles.length}.`] };
  }
  const { job, diagnostics } = parseJob(files.get(jobFile)?.toString() ?? '');
  if (job === undefined)
    return faultsIn(
      jobFile,
      diagnostics.map(({ message }) => message),
    );

  const misfits = findMisfits(parsed.lesson, job);
  if (misfits.length > 0) return faultsIn(LESSON_FILE, misfits);
  const data = new Map([...files].filter(([file]) => file !== LESSON_FILE && file !== jobFile));
  return { lesson: parsed.lesson, jobFile, job, data };
}
