import { Play } from 'lucide-react';
import { useState } from 'react';
import type { ListedLesson } from '../../main/studio/lessons/lessons-api.ts';
import { Message } from '../controls/message.tsx';
import { attempt } from '../state/dialog.ts';
import type { Visit } from './lesson-store.ts';
import { Prose } from './prose.tsx';
import { predict } from './steps.ts';
import { useWords } from './words.ts';

export function PredictionStep({ listed, visit }: { listed: ListedLesson; visit: Visit }) {
  const words = useWords();
  const [chosen, setChosen] = useState<number>();
  const { setting, question, answers, credit } = listed.lesson;
  return (
    <>
      <div className="guide-body">
        <Prose text={setting} />
        <h3 className="heading">1 · {words.predict}</h3>
        <fieldset className="answers" disabled={visit.isRunning}>
          <legend>
            <Message text={words.say(question)} />
          </legend>
          {answers.map(({ text }, at) => (
            <label key={at}>
              <input type="radio" name="answer" checked={at === chosen} onChange={() => setChosen(at)} />
              <Message text={words.say(text)} />
            </label>
          ))}
        </fieldset>
        <small>{words.warningsHidden}</small>
        {credit && <small className="credit">{words.say(credit)}</small>}
      </div>
      <footer>
        <button
          className="button primary grow"
          disabled={chosen === undefined || visit.isRunning}
          onClick={() => chosen !== undefined && attempt(() => predict(listed, visit, chosen))}
        >
          <Play /> {visit.isRunning ? words.running : words.runPrediction}
        </button>
      </footer>
    </>
  );
}
