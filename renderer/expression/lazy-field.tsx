import { useRef, useState, type ComponentProps, type ComponentType } from 'react';
import type { Span } from '../../model/expression-help.ts';

/** What an editor gets from the plain field that stood in for it. */
export interface HandedOver {
  readonly label: string;
  readonly text: string;
  readonly caret: Span;
  readonly onText: (text: string) => void;
}

export interface TextFieldProps extends ComponentProps<'textarea'> {
  readonly value: string;
  readonly 'aria-label': string;
  readonly 'data-path': string;
  readonly onText: (text: string) => void;
}

interface Props<Own> extends TextFieldProps {
  readonly className: string;
  readonly load: () => Promise<ComponentType<Own & HandedOver>>;
  /** The editor's further props. */
  readonly own: Own;
}

/** Plain text until it first has the focus. It takes keys while Monaco loads, and then hands over its caret. */
export function LazyField<Own extends object>({ className, load, own, onText, ...textarea }: Props<Own>) {
  const plain = useRef<HTMLTextAreaElement>(null);
  const [loaded, setLoaded] = useState<{ Editor: ComponentType<Own & HandedOver>; caret: Span }>();

  async function handOver(): Promise<void> {
    const Editor = await load();
    const field = plain.current;
    if (field === null || document.activeElement !== field) return;
    setLoaded({ Editor, caret: [field.selectionStart, field.selectionEnd] });
  }

  if (loaded) {
    return (
      <div className={`input ${className}`} data-path={textarea['data-path']} aria-invalid={textarea['aria-invalid']}>
        <loaded.Editor
          {...own}
          label={textarea['aria-label']}
          text={textarea.value}
          caret={loaded.caret}
          onText={onText}
        />
      </div>
    );
  }
  return (
    <textarea
      {...textarea}
      ref={plain}
      className={`input code ${className}`}
      spellCheck={false}
      onChange={({ target }) => onText(target.value)}
      // Without Monaco, the plain field still edits the text.
      onFocus={() => void handOver().catch(() => undefined)}
    />
  );
}
