import { create } from 'zustand';
import type { Result, Verdict } from '../../main/studio/lessons/judge.ts';
import type { Catalogue, LessonCopy, ListedLesson } from '../../main/studio/lessons/lessons-api.ts';
import type { Language } from '../../model/lesson.ts';
import { useStudio } from '../state/store.ts';

/** The user's own project with its tabs, unsaved edits included, while a lesson has the window. */
export type Parked = Pick<ReturnType<typeof useStudio.getState>, 'project' | 'tabs' | 'activeFile' | 'bottomTab'>;

export interface Visit {
  readonly id: string;
  readonly copy: LessonCopy;
  /** Tells one opening of a lesson from the next. */
  readonly serial: number;
  readonly isRunning?: boolean;
  /** Of the run that judged the prediction. */
  readonly result?: Result;
  readonly check?: { readonly text: string; readonly verdict: Verdict };
}

interface Lessons extends Catalogue {
  readonly language: Language;
  /** The list of lessons is shown in place of a job. */
  readonly showsList: boolean;
  readonly visit?: Visit;
  readonly parked?: Parked;
}

export const useLessons = create<Lessons>(() => ({
  lessons: [],
  broken: [],
  language: navigator.language.toLowerCase().startsWith('de') ? 'de' : 'en',
  showsList: false,
}));

export function useOpenLesson(): ListedLesson | undefined {
  return useLessons(({ lessons, visit }) => lessons.find(({ id }) => id === visit?.id));
}

export function isSolved({ progress }: ListedLesson): boolean {
  return progress.solvedAt !== undefined;
}

/** Puts the user's own project back as it was. */
export function unpark(): void {
  const { parked } = useLessons.getState();
  useLessons.setState({ visit: undefined, parked: undefined });
  if (parked) useStudio.setState(parked);
}
