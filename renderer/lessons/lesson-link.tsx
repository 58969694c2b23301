import type { DiagnosticCode } from '../../model/diagnostic.ts';
import { attempt } from '../state/dialog.ts';
import { useLessons } from './lesson-store.ts';
import { takeLesson } from './steps.ts';
import { useWords } from './words.ts';

/** Inside a lesson it would lead away from the task, so it is left out there. */
export function LessonLink({ code }: { code: DiagnosticCode }) {
  const { openLesson, say, language } = useWords();
  const listed = useLessons(({ lessons, visit }) =>
    visit ? undefined : lessons.find(({ lesson }) => lesson.teaches.some((taught) => taught === code)),
  );
  if (listed === undefined) return null;
  return (
    <button
      type="button"
      className="link-button"
      lang={language}
      title={say(listed.lesson.title)}
      onClick={() => attempt(() => takeLesson(listed))}
    >
      {openLesson}
    </button>
  );
}
