import { useRef, useState, type ComponentProps, type ComponentType } from 'react';
import { formatPath, type SettingPath } from '../../model/diagnostic.ts';
import type { Span } from '../../model/expression-help.ts';
import { useActiveJob } from '../state/store.ts';
import type { CodeEditorProps } from './code-editor.tsx';
import './expression.css';

interface Props extends ComponentProps<'textarea'> {
  readonly node: string;
  readonly path: SettingPath;
  readonly value: string;
  readonly 'aria-label': string;
  readonly onText: (text: string) => void;
}

/** Statements in a form: plain text until it first has the focus. It takes keys while Monaco loads. */
export function CodeField({ node, path, value, onText, ...textarea }: Props) {
  const open = useActiveJob();
  const plain = useRef<HTMLTextAreaElement>(null);
  const [loaded, setLoaded] = useState<{ Editor: ComponentType<CodeEditorProps>; caret: Span }>();
  const isHere = (place: { node?: string; path?: SettingPath }) =>
    place.node === node && formatPath(place.path ?? []) === formatPath(path);
  const fault = open?.checkedText === open?.text ? open?.outline.diagnostics.find(isHere)?.span : undefined;

  async function load(): Promise<void> {
    const { CodeEditor } = await import('./code-editor.tsx');
    const field = plain.current;
    if (field === null || document.activeElement !== field) return;
    setLoaded({ Editor: CodeEditor, caret: [field.selectionStart, field.selectionEnd] });
  }

  if (loaded) {
    return (
      <div className="input statements" data-path={formatPath(path)} aria-invalid={textarea['aria-invalid']}>
        <loaded.Editor
          label={textarea['aria-label']}
          text={value}
          caret={loaded.caret}
          {...{ node, path, fault, onText }}
        />
      </div>
    );
  }
  return (
    <textarea
      {...textarea}
      ref={plain}
      className="input code statements"
      spellCheck={false}
      value={value}
      onChange={({ target }) => onText(target.value)}
      // Without Monaco, the plain field still edits the code.
      onFocus={() => void load().catch(() => undefined)}
    />
  );
}
