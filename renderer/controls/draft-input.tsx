import { useState, type ComponentProps } from 'react';
import { Message } from './message.tsx';

interface Props extends ComponentProps<'input'> {
  readonly value: string;
  readonly faultOf: (draft: string) => string | undefined;
  readonly onCommit: (value: string) => void;
}

/** For text that other parts of the job depend on. It takes effect when the user is done, and only if it is valid. */
export function DraftInput({ value, faultOf, onCommit, ...input }: Props) {
  const [draft, setDraft] = useState(value);
  const [shown, setShown] = useState(value);
  if (shown !== value) {
    setShown(value);
    setDraft(value);
  }
  const fault = draft === value ? undefined : faultOf(draft);
  const commit = () => {
    if (draft !== value && fault === undefined) onCommit(draft);
  };
  return (
    <div className="grow">
      <input
        className="input"
        spellCheck={false}
        {...input}
        data-draft
        value={draft}
        aria-invalid={fault !== undefined || input['aria-invalid']}
        onChange={(event) => setDraft(event.target.value)}
        onBlur={() => {
          commit();
          setDraft(value);
        }}
        onKeyDown={({ key }) => {
          if (key === 'Enter') commit();
          if (key === 'Escape') setDraft(value);
        }}
      />
      {fault !== undefined && (
        <p className="field-problem" data-tone="error" role="alert">
          <Message text={fault} />
        </p>
      )}
    </div>
  );
}
