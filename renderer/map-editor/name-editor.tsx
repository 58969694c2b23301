import { useLayoutEffect, useRef, useState } from 'react';
import { Message } from '../controls/message.tsx';
import type { Leaving } from '../expression/editing-session.ts';
import { leaveCell, rename, renameFault } from './cell-editing.ts';
import { useEditor, type Editing } from './editor-store.ts';
import type { Row } from './sheet.ts';

const LEAVING_KEYS: Partial<Record<string, Leaving>> = { Enter: 'enter', Tab: 'next', Escape: 'cancel' };

/** Other parts of the job depend on a name, so it takes effect only when the user is done, and only if it is valid. */
export function NameEditor({ row, editing }: { row: Row; editing: Editing }) {
  const [draft, setDraft] = useState(editing.typed ?? row.name);
  const input = useRef<HTMLInputElement>(null);
  const fault = renameFault(row, draft);

  useLayoutEffect(() => {
    input.current?.focus({ preventScroll: true });
    input.current?.setSelectionRange(editing.typed?.length ?? 0, input.current.value.length);
  }, [editing]);

  function leave(how: Leaving): void {
    if (useEditor.getState().editing !== editing) return;
    if (how !== 'cancel' && fault === undefined) rename(row, draft);
    if (how === 'cancel' || how === 'blur' || fault === undefined) leaveCell(editing, how);
  }

  return (
    <div className="map-open">
      <input
        ref={input}
        className="input code"
        aria-label="Name"
        aria-invalid={fault !== undefined}
        data-draft
        spellCheck={false}
        value={draft}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={() => document.hasFocus() && leave('blur')}
        onKeyDown={(event) => {
          const how = LEAVING_KEYS[event.key];
          if (how === undefined || event.nativeEvent.isComposing) return;
          event.preventDefault();
          leave(how === 'next' && event.shiftKey ? 'previous' : how);
        }}
      />
      {fault !== undefined && (
        <p className="map-callout" role="alert">
          <Message text={fault} />
        </p>
      )}
    </div>
  );
}
