import { Check, Download } from 'lucide-react';
import type { BrokenLesson } from '../../main/studio/lessons/catalogue.ts';
import type { ListedLesson } from '../../main/studio/lessons/lessons-api.ts';
import { Message } from '../controls/message.tsx';
import { api } from '../state/api.ts';
import { attempt } from '../state/dialog.ts';
import { LanguageSwitch } from './language-switch.tsx';
import { isSolved, useLessons } from './lesson-store.ts';
import { takeLesson } from './steps.ts';
import { useWords } from './words.ts';
import './lesson-list.css';

export function LessonList() {
  const words = useWords();
  const { lessons, broken } = useLessons();
  const { language } = words;
  const solved = lessons.filter(isSolved).length;
  const shipped = lessons.filter(({ isShipped }) => isShipped);
  return (
    <main className="lesson-list" lang={language}>
      <div>
        <header>
          <h2 className="grow">{words.listTitle}</h2>
          <LanguageSwitch />
          <a className="button" href={api.lessons.results.$url({ query: { language } }).href} download>
            <Download /> {words.exportResults}
          </a>
        </header>
        <p className="muted">{words.listIntroduction}</p>
        <label>
          <progress value={solved} max={lessons.length} />
          {words.of(solved, lessons.length)}
        </label>
        <Shelf title={words.own} lessons={lessons.filter(({ isShipped }) => !isShipped)} first={shipped.length + 1} />
        {broken.length > 0 && <Broken broken={broken} />}
        <Shelf title={words.shipped} lessons={shipped} first={1} />
      </div>
    </main>
  );
}

function Shelf({ title, lessons, first }: { title: string; lessons: readonly ListedLesson[]; first: number }) {
  const words = useWords();
  if (lessons.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3 className="heading">{title}</h3>
      <ul className="lesson-cards">
        {lessons.map((listed, at) => (
          <li key={listed.id}>
            <button onClick={() => attempt(() => takeLesson(listed))}>
              <span className="lesson-number" data-tone={isSolved(listed) ? 'succeeded' : 'open'}>
                {isSolved(listed) ? <Check /> : first + at}
              </span>
              <span>
                <strong>{words.say(listed.lesson.title)}</strong>
                <small>
                  {words.partitions(listed.partitions)}
                  {isSolved(listed) ? ` · ${words.solved}` : listed.progress.prediction && ` · ${words.begun}`}
                </small>
              </span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Broken({ broken }: { broken: readonly BrokenLesson[] }) {
  const { brokenTitle } = useWords();
  return (
    <section aria-label={brokenTitle}>
      <h3 className="heading">{brokenTitle}</h3>
      {broken.map(({ folder, faults }) => (
        <div key={folder} className="lesson-note" data-tone="error" lang="en">
          <strong>{folder}</strong>
          {faults.map((fault, at) => (
            <Message key={at} text={fault} />
          ))}
        </div>
      ))}
    </section>
  );
}
