import { Columns2, GitCompareArrows } from 'lucide-react';
import type { ListedLesson } from '../../main/studio/lessons/lessons-api.ts';
import { Message } from '../controls/message.tsx';
import { attempt } from '../state/dialog.ts';
import { Arrivals } from './arrivals.tsx';
import type { Visit } from './lesson-store.ts';
import { Prose } from './prose.tsx';
import { ResultRows } from './result-rows.tsx';
import { compareLesson, showRows } from './steps.ts';
import { useWords } from './words.ts';

/** Whether the prediction was right, and why. */
export function Explanation({ listed, visit }: { listed: ListedLesson; visit: Visit }) {
  const words = useWords();
  const { lesson, progress } = listed;
  const { chosen = 0, right = 0 } = progress.prediction ?? {};
  const answer = (at: number) => words.say(lesson.answers[at]?.text ?? {});
  return (
    <>
      <div className="lesson-note" data-tone={chosen === right ? 'succeeded' : 'warning'} role="status">
        <strong>{chosen === right ? words.right : words.wrong}</strong>
        {chosen !== right && <Message text={`${words.youSaid} ${answer(chosen)}`} />}
        <Message text={`${words.itWas} ${answer(right)}`} />
      </div>
      <Prose text={lesson.explanation} />
      {visit.result && <Arrivals result={visit.result} />}
      {visit.result && <ResultRows result={visit.result} />}
      <div>
        {listed.partitions > 1 && (
          <button className="text-button" onClick={() => attempt(() => showRows(listed))}>
            <Columns2 /> {words.showRows}
          </button>
        )}
        {lesson.show.compare && (
          <button className="text-button" onClick={() => attempt(() => compareLesson(visit))}>
            <GitCompareArrows /> {words.compare}
          </button>
        )}
      </div>
    </>
  );
}
