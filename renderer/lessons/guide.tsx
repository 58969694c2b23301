import { ArrowLeft } from 'lucide-react';
import type { ListedLesson } from '../../main/studio/lessons/lessons-api.ts';
import { attempt } from '../state/dialog.ts';
import { returnToProject } from '../state/job-files.ts';
import { LanguageSwitch } from './language-switch.tsx';
import { useLessons, type Visit } from './lesson-store.ts';
import { showLessonList } from './opening.ts';
import { PredictionStep } from './prediction-step.tsx';
import { RepairStep } from './repair-step.tsx';
import { useWords } from './words.ts';
import './guide.css';

export function Guide({ listed, visit }: { listed: ListedLesson; visit: Visit }) {
  const words = useWords();
  const { lessons, parked } = useLessons();
  const back = words.backTo(parked?.project?.name ?? '');
  return (
    <section className="guide" aria-label={words.lessons} lang={words.language}>
      <header>
        <div>
          <button className="text-button" title={back} onClick={() => attempt(returnToProject)}>
            <ArrowLeft /> <span className="clip">{back}</span>
          </button>
          <LanguageSwitch />
        </div>
        <h2>{words.say(listed.lesson.title)}</h2>
        <p className="muted">
          <button className="link-button" title={words.allLessons} onClick={() => attempt(showLessonList)}>
            {words.place(lessons.indexOf(listed) + 1, lessons.length)}
          </button>
          {` · ${words.partitions(listed.partitions)}`}
        </p>
      </header>
      {listed.progress.prediction ? (
        <RepairStep listed={listed} visit={visit} />
      ) : (
        <PredictionStep listed={listed} visit={visit} />
      )}
    </section>
  );
}
