// Going from the project to a lesson, from lesson to lesson, and back.

import { parseResponse } from 'hono/client';
import type { LessonCopy } from '../../main/studio/lessons/lessons-api.ts';
import type { Language } from '../../model/lesson.ts';
import { api } from '../state/api.ts';
import { draftsOf } from '../state/drafts.ts';
import { returnToProject, settleTabs } from '../state/job-files.ts';
import { openedFrom, withText, type OpenJob } from '../state/open-job.ts';
import { useStudio } from '../state/store.ts';
import { unpark, useLessons } from './lesson-store.ts';

export async function loadLessons(): Promise<void> {
  const { language, ...catalogue } = await parseResponse(api.lessons.$get());
  useLessons.setState((now) => ({ ...catalogue, language: language ?? now.language }));
}

export async function chooseLanguage(language: Language): Promise<void> {
  useLessons.setState({ language });
  await api.lessons.language.$put({ json: { language } });
}

/** Reads the lessons again, so that a teacher sees an edit at once. */
export async function showLessonList(): Promise<void> {
  if (!(await returnToProject())) return;
  useStudio.setState({ activeFile: undefined });
  useLessons.setState({ showsList: true });
  await loadLessons();
}

export async function openLesson(id: string): Promise<boolean> {
  if (!(await settleTabs())) return false;
  const copy = await parseResponse(api.lessons.open.$post({ json: { id } }));
  const draft = (await draftsOf(copy.folder)).find(({ file }) => file === copy.file);
  await showCopy(id, copy, draft?.text);
  return true;
}

let visits = 0;

/** The copy takes the project's place, so that every panel works on it as on any job. */
export async function showCopy(id: string, copy: LessonCopy, draft?: string): Promise<void> {
  const { folder, file } = copy;
  const onDisk = await parseResponse(api.job.$get({ query: { folder, file } }));
  const { project, tabs, activeFile, bottomTab } = useStudio.getState();
  useLessons.setState(({ parked }) => ({
    parked: parked ?? {
      project,
      tabs: tabs.map(withoutInquiries),
      activeFile: activeFile ?? tabs.at(-1)?.file,
      bottomTab,
    },
    visit: { id, copy, serial: ++visits },
    showsList: false,
  }));
  useStudio.setState({
    project: { folder, name: id, jobs: [file] },
    tabs: [withText(openedFrom(file, onDisk), draft ?? onDisk.text)],
    activeFile: file,
    bottomTab: 'problems',
  });
}

/** An answer would not reach a parked tab, which would wait for it for ever. */
function withoutInquiries(open: OpenJob): OpenJob {
  return { ...open, lanes: undefined, comparison: undefined };
}

export function watchLessons(): void {
  useStudio.subscribe(({ tabs, activeFile }) => {
    const { visit, showsList } = useLessons.getState();
    if (visit && tabs.length === 0) unpark();
    if (showsList && activeFile !== undefined) useLessons.setState({ showsList: false });
  });
}
