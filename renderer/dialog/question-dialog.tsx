import { useState, type SubmitEvent } from 'react';
import { messageOf } from '../../model/values/error-message.ts';
import { Message } from '../controls/message.tsx';
import { useDialog, type AskedQuestion } from '../state/dialog.ts';
import { showModally } from './show-modally.ts';
import './dialog.css';

export function QuestionDialog() {
  const { question } = useDialog();
  return question && <Dialog key={question.id} question={question} />;
}

function Dialog({ question }: { question: AskedQuestion }) {
  const { title, message = [], fields = [], choices, cancel, accept, answer } = question;
  const [values, setValues] = useState(fields.map(({ initial }) => initial ?? ''));
  const [fault, setFault] = useState<string>();
  const [usual, ...others] = choices;

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    try {
      await accept?.(values);
      answer(usual);
    } catch (error) {
      setFault(messageOf(error));
    }
  }

  return (
    <dialog className="dialog" aria-label={title} ref={showModally} onClose={() => answer(undefined)}>
      <form onSubmit={(event) => void submit(event)}>
        <h2>{title}</h2>
        {[message].flat().map((paragraph) => (
          <p key={paragraph} className="muted">
            <Message text={paragraph} />
          </p>
        ))}
        {fields.map(({ label, isSecret }, at) => (
          <label key={label}>
            {label}
            <input
              className="input"
              type={isSecret ? 'password' : 'text'}
              autoComplete="off"
              spellCheck={false}
              value={values[at]}
              onChange={(event) => setValues(values.with(at, event.target.value))}
            />
          </label>
        ))}
        {fault !== undefined && (
          <p className="field-problem" data-tone="error" role="alert">
            <Message text={fault} />
          </p>
        )}
        <footer>
          <button type="button" className="button" onClick={() => answer(undefined)}>
            {cancel ?? (usual === undefined ? 'Close' : 'Cancel')}
          </button>
          {others.map((choice) => (
            <button key={choice} type="button" className="button" onClick={() => answer(choice)}>
              {choice}
            </button>
          ))}
          {usual !== undefined && <button className="button primary">{usual}</button>}
        </footer>
      </form>
    </dialog>
  );
}
