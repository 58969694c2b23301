import { flushSync } from 'react-dom';
import { nameFault } from '../../model/edits/names.ts';
import { DraftInput } from '../controls/draft-input.tsx';
import { nameLink, nameNode } from '../state/editing.ts';
import { activeJob } from '../state/store.ts';
import { useCanvas } from './canvas-store.ts';
import { focusCanvas } from './view.ts';

const KINDS = {
  node: { section: 'nodes', rename: nameNode },
  link: { section: 'links', rename: nameLink },
} as const;

export function takeFocus(field: HTMLInputElement | HTMLTextAreaElement | null): void {
  field?.focus({ preventScroll: true });
  if (field instanceof HTMLInputElement) field.select();
  else field?.setSelectionRange(field.value.length, field.value.length);
}

export function stopEditing(): void {
  useCanvas.setState({ editing: undefined });
}

export function InlineName({ kind, name }: { kind: keyof typeof KINDS; name: string }) {
  const { section, rename } = KINDS[kind];
  return (
    <div
      className="inline-name nodrag nopan"
      onBlur={stopEditing}
      onClick={(event) => event.stopPropagation()}
      onDoubleClick={(event) => event.stopPropagation()}
      onKeyDownCapture={(event) => {
        const isValid = event.currentTarget.querySelector('[aria-invalid=true]') === null;
        if (event.nativeEvent.isComposing || !(event.key === 'Escape' || (event.key === 'Enter' && isValid))) return;
        event.stopPropagation();
        event.preventDefault();
        // Leaving the field commits its text.
        if (event.key === 'Escape') flushSync(stopEditing);
        focusCanvas();
      }}
    >
      <DraftInput
        aria-label={`New name of ${name}`}
        ref={takeFocus}
        value={name}
        faultOf={(draft) => nameFault(draft, Object.keys(activeJob()?.job?.[section] ?? {}))}
        onCommit={(to) => rename(name, to)}
      />
    </div>
  );
}
