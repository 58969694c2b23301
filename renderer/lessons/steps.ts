// What a learner does in the open lesson.

import { parseResponse } from 'hono/client';
import type { ListedLesson } from '../../main/studio/lessons/lessons-api.ts';
import type { Progress } from '../../model/lesson-progress.ts';
import { api } from '../state/api.ts';
import { ask } from '../state/dialog.ts';
import { seek } from '../state/editing.ts';
import { compareOpenJob, showPartitions } from '../state/inspecting.ts';
import { saveActiveJob } from '../state/job-files.ts';
import { isUnsaved, withText } from '../state/open-job.ts';
import { stopRun } from '../state/running.ts';
import { jobInTab, updateJob } from '../state/store.ts';
import { useLessons, type Visit } from './lesson-store.ts';
import { openLesson, showCopy } from './opening.ts';
import { currentWords } from './words.ts';

/** A lesson that was begun earlier goes on at its rows. */
export async function takeLesson(listed: ListedLesson): Promise<void> {
  if ((await openLesson(listed.id)) && listed.progress.prediction) await showRows(listed);
}

export async function predict(listed: ListedLesson, visit: Visit, answer: number): Promise<void> {
  if (!(await mayRun(visit))) return;
  await running(visit, async () => {
    const { result, progress } = await parseResponse(api.lessons.predict.$post({ json: { id: visit.id, answer } }));
    noteProgress(visit, progress);
    updateVisit(visit, { result });
  });
  if (isCurrent(visit)) await showRows(listed);
}

export async function showRows({ lesson, partitions }: ListedLesson): Promise<void> {
  const file = useLessons.getState().visit?.copy.file;
  const place = { link: lesson.show.link };
  // The Partitions tab shows two or more, so the guide shows a single one itself.
  if (partitions === 1) seek(place);
  else if (file !== undefined) await showPartitions(file, place);
}

export async function compareLesson({ copy }: Visit): Promise<void> {
  await compareOpenJob(copy.file);
}

export async function checkRepair(visit: Visit): Promise<void> {
  const open = jobInTab(visit.copy.file);
  if (open === undefined || !(await mayRun(visit))) return;
  const { text } = open;
  await running(visit, async () => {
    if (isUnsaved(open)) await saveActiveJob();
    const { verdict, progress } = await parseResponse(api.lessons.check.$post({ json: { id: visit.id, text } }));
    noteProgress(visit, progress);
    updateVisit(visit, { check: { text, verdict } });
  });
}

/** It is one edit, which Undo takes back. */
export async function applySolution(visit: Visit): Promise<void> {
  const { text, progress } = await parseResponse(api.lessons.solution.$post({ json: { id: visit.id } }));
  noteProgress(visit, progress);
  if (isCurrent(visit)) updateJob(visit.copy.file, (open) => withText(open, text));
}

export async function resetLesson(visit: Visit): Promise<void> {
  const { resetQuestion, resetMessage, reset, cancel } = currentWords();
  if (!(await ask({ title: resetQuestion, message: resetMessage, choices: [reset], cancel }))) return;
  await stopRun(visit.copy.file);
  const { copy, progress } = await parseResponse(api.lessons.reset.$post({ json: { id: visit.id } }));
  noteProgress(visit, progress);
  if (isCurrent(visit)) await showCopy(visit.id, copy);
}

/** The question names the project that the lesson came from, since that is what the learner trusts. */
async function mayRun({ copy: { folder, file } }: Visit): Promise<boolean> {
  const needs = await parseResponse(api.needs.$post({ json: { folder, file, text: '' } }));
  if (!needs.trust) return true;
  const { trustQuestion, trustMessage, trust, cancel } = currentWords();
  const choice = await ask({
    title: trustQuestion,
    message: trustMessage(useLessons.getState().parked?.project?.folder ?? ''),
    choices: [trust],
    cancel,
    accept: async () => {
      await api.trust.$post({ json: { folder } });
    },
  });
  return choice !== undefined;
}

async function running(visit: Visit, run: () => Promise<void>): Promise<void> {
  updateVisit(visit, { isRunning: true });
  await run().finally(() => updateVisit(visit, { isRunning: false }));
}

/** The learner may have gone elsewhere while the job ran. */
function isCurrent({ serial }: Visit): boolean {
  return useLessons.getState().visit?.serial === serial;
}

function updateVisit(visit: Visit, news: Partial<Visit>): void {
  if (isCurrent(visit)) useLessons.setState((now) => ({ visit: { ...visit, ...now.visit, ...news } }));
}

function noteProgress({ id }: Visit, progress: Progress): void {
  useLessons.setState(({ lessons }) => ({
    lessons: lessons.map((one) => (one.id === id ? { ...one, progress } : one)),
  }));
}
