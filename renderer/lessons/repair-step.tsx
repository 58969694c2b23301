import { ArrowRight, Play, RotateCcw, WandSparkles } from 'lucide-react';
import type { Verdict } from '../../main/studio/lessons/judge.ts';
import type { ListedLesson } from '../../main/studio/lessons/lessons-api.ts';
import { Message } from '../controls/message.tsx';
import { attempt } from '../state/dialog.ts';
import { useActiveJob } from '../state/store.ts';
import { Explanation } from './explanation.tsx';
import { useLessons, type Visit } from './lesson-store.ts';
import { showLessonList } from './opening.ts';
import { Prose } from './prose.tsx';
import { ResultRows } from './result-rows.tsx';
import { applySolution, checkRepair, resetLesson, takeLesson } from './steps.ts';
import { useWords } from './words.ts';

export function RepairStep({ listed, visit }: { listed: ListedLesson; visit: Visit }) {
  const words = useWords();
  const open = useActiveJob();
  const next = useLessons(({ lessons }) => lessons[lessons.indexOf(listed) + 1]);
  const { lesson, progress } = listed;
  const verdict = verdictOn(open?.text, visit, progress.hasPassed && open?.past.length === 0);
  const hasPassed = verdict !== undefined && verdict.shortfall === undefined;
  return (
    <>
      <div className="guide-body">
        <details>
          <summary>{words.setting}</summary>
          <Prose text={lesson.setting} />
        </details>
        <h3 className="heading">2 · {words.observe}</h3>
        <Explanation listed={listed} visit={visit} />
        <h3 className="heading">3 · {words.act}</h3>
        <Prose text={lesson.task} />
        {!hasPassed && (
          <details>
            <summary>{words.hint}</summary>
            <Prose text={lesson.hint} />
            <button className="text-button" onClick={() => attempt(() => applySolution(visit))}>
              <WandSparkles /> {words.applySolution}
            </button>
          </details>
        )}
        {verdict && !visit.isRunning && <VerdictNote listed={listed} verdict={verdict} />}
      </div>
      <footer>
        <button
          className="button"
          aria-label={words.reset}
          title={words.reset}
          disabled={visit.isRunning}
          onClick={() => attempt(() => resetLesson(visit))}
        >
          <RotateCcw />
        </button>
        {hasPassed ? (
          <button
            className="button primary grow"
            onClick={() => attempt(() => (next ? takeLesson(next) : showLessonList()))}
          >
            {next ? words.next : words.allLessons} <ArrowRight />
          </button>
        ) : (
          <button
            className="button primary grow"
            disabled={visit.isRunning}
            onClick={() => attempt(() => checkRepair(visit))}
          >
            <Play /> {visit.isRunning ? words.running : words.check}
          </button>
        )}
      </footer>
    </>
  );
}

/** A verdict holds until the job is edited. */
function verdictOn(text: string | undefined, { check }: Visit, passedEarlier: boolean): Verdict | undefined {
  if (check) return check.text === text ? check.verdict : undefined;
  return passedEarlier ? {} : undefined;
}

function bringIntoSight(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

function VerdictNote({ listed, verdict: { shortfall, result } }: { listed: ListedLesson; verdict: Verdict }) {
  const words = useWords();
  return (
    <div className="verdict" ref={bringIntoSight}>
      <div className="lesson-note" data-tone={shortfall ? 'warning' : 'succeeded'} role="status">
        <strong>{shortfall ? words.notYet : words.passed}</strong>
        <Message text={shortfall ? words.shortfall(shortfall) : words.say(listed.lesson.takeaway)} />
      </div>
      {result && <ResultRows result={result} isOpen />}
    </div>
  );
}
