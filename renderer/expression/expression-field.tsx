import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { formatPath, type SettingPath } from '../../model/diagnostic.ts';
import { withReplacement, type Repair, type Span } from '../../model/expression-help.ts';
import { useActiveJob } from '../state/store.ts';
import type { Leaving } from './editing-session.ts';
import { ExpressionEditor } from './expression-editor.tsx';
import { ExpressionText } from './expression-text.tsx';
import { RepairButtons } from './repair-buttons.tsx';
import { faultAt, isAt } from './setting-fault.ts';

interface Props {
  /** With `path`, the setting of the active job that this edits. It is empty for a trigger's condition. */
  readonly node: string;
  readonly path: SettingPath;
  readonly label: string;
  readonly value: string;
  readonly id?: string;
  readonly onText: (text: string) => void;
}

const TAB_STOPS = 'a[href], button:enabled, input:enabled, select:enabled, textarea:enabled, [tabindex]';

/** An expression in a form. It rests as coloured text, and opens in the shared editor when it gets the focus. */
export function ExpressionField({ node, path, label, value, id, onText }: Props) {
  const open = useActiveJob();
  const [opened, setOpened] = useState<{ selection?: Span }>();
  const resting = useRef<HTMLDivElement>(null);
  const isReturning = useRef(false);
  const fault = faultAt(open, node, path);
  const repairs = fault?.repairs?.filter(({ kind }) => kind === 'text') ?? [];

  function repair(chosen: Repair | undefined): void {
    if (chosen?.kind === 'text') onText(withReplacement(value, chosen.span, chosen.text));
  }

  function leave(how: Leaving): void {
    if (how === 'blur') {
      setOpened(undefined);
      return;
    }
    flushSync(() => setOpened(undefined));
    const stops = [...document.querySelectorAll<HTMLElement>(TAB_STOPS)].filter(
      (stop) => stop.tabIndex >= 0 && stop.checkVisibility(),
    );
    const step = how === 'next' ? 1 : how === 'previous' ? -1 : 0;
    isReturning.current = true;
    (stops[stops.findIndex((stop) => stop === resting.current) + step] ?? resting.current)?.focus();
    isReturning.current = false;
  }

  return (
    <div className="expression-field" data-faulty={fault !== undefined}>
      {opened ? (
        <ExpressionEditor
          {...{ node, path, label, value, onText, fault }}
          selection={opened.selection}
          onLeave={leave}
          onRepair={() => repair(repairs[0])}
        />
      ) : (
        <div
          ref={resting}
          id={id}
          className="input code"
          role="textbox"
          tabIndex={0}
          aria-label={label}
          aria-invalid={fault !== undefined}
          data-path={formatPath(path)}
          onMouseDown={(event) => {
            event.preventDefault();
            setOpened({});
          }}
          onFocus={() => {
            if (!isReturning.current)
              setOpened({ selection: isAt(open?.sought, node, path) ? fault?.span : undefined });
          }}
          onKeyDown={(event) => {
            const isTyped = event.key.length === 1 && !event.ctrlKey && !event.metaKey;
            if (!isTyped && !['Enter', 'Backspace', 'F2'].includes(event.key)) return;
            event.preventDefault();
            if (isTyped) onText(value + event.key);
            setOpened({});
          }}
        >
          <ExpressionText source={value} faulty={fault && (fault.span ?? [0, value.length])} />
        </div>
      )}
      {repairs.length > 0 && (
        <p className="repairs">
          <RepairButtons repairs={repairs} onRepair={repair} />
        </p>
      )}
    </div>
  );
}
