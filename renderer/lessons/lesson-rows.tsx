import { CornerDownRight, GraduationCap } from 'lucide-react';
import { attempt } from '../state/dialog.ts';
import { isSolved, useLessons } from './lesson-store.ts';
import { showLessonList } from './opening.ts';
import { takeLesson } from './steps.ts';
import { useWords } from './words.ts';

/** The lessons' rows in the project panel: the list, and the next one to take. */
export function LessonRows() {
  const words = useWords();
  const { lessons, showsList } = useLessons();
  const next = lessons.find((listed) => !isSolved(listed));
  return (
    <div lang={words.language}>
      <button className="side-row" aria-current={showsList} onClick={() => attempt(showLessonList)}>
        <GraduationCap />
        <span className="clip">{words.lessons}</span>
        <small>{lessons.length > 0 && words.of(lessons.filter(isSolved).length, lessons.length)}</small>
      </button>
      {next && (
        <button
          className="side-row next-lesson"
          title={`${words.next}: ${words.say(next.lesson.title)}`}
          onClick={() => attempt(() => takeLesson(next))}
        >
          <CornerDownRight />
          <span className="clip">{words.say(next.lesson.title)}</span>
        </button>
      )}
    </div>
  );
}
