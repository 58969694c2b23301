import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { applyFix } from '../../../model/fix.ts';
import { formatJob } from '../../../model/job-text.ts';
import { partitionsOf } from '../../../model/lesson-job.ts';
import { checked, helped, predicted, restarted, type Progress } from '../../../model/lesson-progress.ts';
import { formatResults } from '../../../model/lesson-results.ts';
import { LANGUAGES, type Language, type Lesson } from '../../../model/lesson.ts';
import type { OpenFolders } from '../open-folders.ts';
import { findLessons, type BrokenLesson, type FoundLesson } from './catalogue.ts';
import { discardCopy, makeCopy } from './copies.ts';
import { judgePrediction, judgeRepair } from './judge.ts';
import { progressIn, readLearner, updateLearner, updateProgress } from './learner.ts';
import { validated } from '../validated.ts';

export interface ListedLesson {
  readonly id: string;
  readonly name: string;
  readonly isShipped: boolean;
  readonly partitions: number;
  readonly lesson: Lesson;
  readonly progress: Progress;
}

export interface Catalogue {
  readonly lessons: readonly ListedLesson[];
  readonly broken: readonly BrokenLesson[];
  /** Absent until the learner chooses one. */
  readonly language?: Language;
}

export interface LessonCopy {
  readonly folder: string;
  readonly file: string;
  /** The start of each CSV file. */
  readonly inputs: readonly { readonly name: string; readonly lines: readonly string[]; readonly rows: number }[];
}

const SHOWN_LINES = 101;

const language = z.object({ language: z.enum(LANGUAGES) });
const oneLesson = z.object({ id: z.string() });

export function createLessonsApi(folders: OpenFolders) {
  async function find(id: string): Promise<FoundLesson> {
    const found = (await findLessons(folders.project.folder)).lessons.find((one) => one.id === id);
    if (found) return found;
    throw new HTTPException(404, { message: 'This lesson is gone or broken. The list of lessons says why.' });
  }

  async function findRunnable(id: string): Promise<FoundLesson> {
    const found = await find(id);
    if (found.isShipped || folders.project.trust === 'all') return found;
    throw new HTTPException(403, { message: 'This lesson’s project is not trusted.' });
  }

  async function open(found: FoundLesson): Promise<LessonCopy> {
    const folder = await makeCopy(found);
    folders.admitLesson(folder, found.isShipped);
    return { folder, file: found.jobFile, inputs: inputsOf(found) };
  }

  return new Hono()
    .get('/', async (c) => c.json(await catalogueOf(folders.project.folder)))
    .put('/language', validated('json', language), async (c) => {
      await updateLearner((learner) => ({ ...learner, ...c.req.valid('json') }));
      return c.json({});
    })
    .get('/results', validated('query', language), async (c) => {
      const { lessons } = await catalogueOf(folders.project.folder);
      return c.body(formatResults(lessons, c.req.valid('query').language), 200, {
        'content-type': 'text/csv; charset=utf-8',
        'content-disposition': 'attachment; filename="millrace-lessons.csv"',
      });
    })
    .post('/open', validated('json', oneLesson), async (c) => c.json(await open(await find(c.req.valid('json').id))))
    .post('/predict', validated('json', oneLesson.extend({ answer: z.int().min(0) })), async (c) => {
      const { id, answer } = c.req.valid('json');
      const found = await findRunnable(id);
      if (answer >= found.lesson.answers.length)
        throw new HTTPException(400, { message: 'The lesson has no such answer.' });
      const { right, result } = await judgePrediction(found, c.req.raw.signal);
      return c.json({ result, progress: await updateProgress(id, (now) => predicted(now, answer, right)) });
    })
    .post('/check', validated('json', oneLesson.extend({ text: z.string() })), async (c) => {
      const { id, text } = c.req.valid('json');
      const verdict = await judgeRepair(await findRunnable(id), text, c.req.raw.signal);
      const now = new Date().toISOString();
      return c.json({
        verdict,
        progress: await updateProgress(id, (before) => checked(before, !verdict.shortfall, now)),
      });
    })
    .post('/solution', validated('json', oneLesson), async (c) => {
      const { id, job, lesson } = await find(c.req.valid('json').id);
      const text = formatJob(applyFix(job, { links: lesson.solution }));
      return c.json({ text, progress: await updateProgress(id, helped) });
    })
    .post('/reset', validated('json', oneLesson), async (c) => {
      const found = await find(c.req.valid('json').id);
      await discardCopy(found);
      return c.json({ copy: await open(found), progress: await updateProgress(found.id, restarted) });
    });
}

async function catalogueOf(project: string): Promise<Catalogue> {
  const [{ lessons, broken }, learner] = await Promise.all([findLessons(project), readLearner()]);
  return {
    lessons: lessons.map(({ id, name, isShipped, job, lesson }) => ({
      id,
      name,
      isShipped,
      lesson,
      partitions: partitionsOf(job) ?? 1,
      progress: progressIn(learner, id),
    })),
    broken,
    language: learner.language,
  };
}

function inputsOf({ data }: FoundLesson): LessonCopy['inputs'] {
  return [...data]
    .filter(([name]) => name.endsWith('.csv'))
    .map(([name, content]) => {
      const lines = content.toString().trim().split(/\r?\n/);
      return { name, lines: lines.slice(0, SHOWN_LINES), rows: lines.length - 1 };
    });
}
