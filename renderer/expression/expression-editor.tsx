import { useEffectEvent, useLayoutEffect, useRef, useState, type KeyboardEvent } from 'react';
import type { CellFault, Span } from '../../model/expression-help.ts';
import type { EditingSession, Leaving } from './editing-session.ts';
import { loadSharedEditor, useSharedEditor } from './editor-loading.ts';
import './expression.css';

interface Props extends EditingSession {
  readonly value: string;
  /** What is selected at first. Without it, the caret is at the end. */
  readonly selection?: Span;
  /** It was opened by typing, so completions are offered at once. */
  readonly isTyped?: boolean;
  readonly fault?: Pick<CellFault, 'span'>;
}

const LEAVING_KEYS: Partial<Record<string, Leaving>> = { Enter: 'enter', Tab: 'next', Escape: 'cancel' };

/** An open expression. Until Monaco has loaded, a plain field takes the keys, and then hands over its text and caret. */
export function ExpressionEditor({ value, selection, isTyped = false, fault, ...session }: Props) {
  const loaded = useSharedEditor((state) => state.shared);
  const [isComposing, setComposing] = useState(false);
  const [hadMonaco] = useState(loaded !== undefined);
  const shared = isComposing ? undefined : loaded;
  const place = useRef<HTMLDivElement>(null);
  const standIn = useRef<HTMLTextAreaElement>(null);
  const wasTyped = useRef(isTyped);
  const latest = useRef(session);
  useLayoutEffect(() => {
    latest.current = session;
  });

  const begin = useEffectEvent(() => {
    const field = standIn.current;
    const wanted = selection ?? ([value.length, value.length] as const);
    if (shared === undefined || place.current === null) {
      field?.focus({ preventScroll: true });
      field?.setSelectionRange(...wanted);
      loadSharedEditor();
      return undefined;
    }
    const caret = field ? ([field.selectionStart, field.selectionEnd] as const) : wanted;
    const end = shared.lend(place.current, () => latest.current, value, caret);
    if (wasTyped.current && /(^|\W)\p{L}\w*\.?$/u.test(value.slice(0, caret[0]))) shared.offerCompletions();
    return end;
  });
  useLayoutEffect(() => begin(), [shared]);
  useLayoutEffect(() => shared?.showText(value), [shared, value]);
  useLayoutEffect(() => shared?.showFault(fault), [shared, fault]);

  function onKeyDown(event: KeyboardEvent): void {
    const how = LEAVING_KEYS[event.key];
    if (how === undefined || event.nativeEvent.isComposing || (how === 'enter' && event.shiftKey)) return;
    event.preventDefault();
    if (how === 'enter' && event.altKey) session.onRepair();
    else session.onLeave(how === 'next' && event.shiftKey ? 'previous' : how);
  }

  return (
    <div className="expression-editor" ref={place}>
      {!hadMonaco && (
        <textarea
          ref={standIn}
          className={shared ? 'relieved' : undefined}
          aria-label={shared ? undefined : session.label}
          aria-hidden={shared !== undefined}
          tabIndex={-1}
          rows={1}
          spellCheck={false}
          value={value}
          onChange={({ target }) => {
            wasTyped.current = true;
            session.onText(target.value);
          }}
          onCompositionStart={() => setComposing(true)}
          onCompositionEnd={() => setComposing(false)}
          onKeyDown={onKeyDown}
          onBlur={() => {
            if (shared === undefined && document.hasFocus()) session.onLeave('blur');
          }}
        />
      )}
    </div>
  );
}
