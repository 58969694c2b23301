import { useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { useTheme } from '../app/theme.ts';
import { monaco } from '../text-editor/monaco.ts';
import 'monaco-editor/languages/definitions/sql/register';

export interface SqlName {
  readonly kind: 'variable' | 'table' | 'column';
  readonly name: string;
  readonly detail: string;
  /** As SQL writes it, where that differs. */
  readonly written?: string;
}

export interface SqlEditorProps {
  readonly label: string;
  readonly text: string;
  readonly caret: readonly [start: number, end: number];
  readonly names: () => Promise<readonly SqlName[]>;
  readonly onText: (text: string) => void;
}

/** In pixels. */
const HEIGHT = { least: 88, most: 320 };

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  language: 'sql',
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 12,
  lineHeight: 18,
  lineNumbers: 'off',
  lineDecorationsWidth: 8,
  folding: false,
  minimap: { enabled: false },
  overviewRulerLanes: 0,
  padding: { top: 4, bottom: 4 },
  renderLineHighlight: 'none',
  scrollBeyondLastLine: false,
  scrollbar: { alwaysConsumeMouseWheel: false, verticalScrollbarSize: 6 },
  // Enter after a keyword must start a line, and not take a name that is like it.
  acceptSuggestionOnEnter: 'off',
  tabFocusMode: true,
  wordBasedSuggestions: 'off',
  wordWrap: 'on',
};

const { Variable, Struct, Field } = monaco.languages.CompletionItemKind;
const KINDS = { variable: Variable, table: Struct, column: Field };

export function SqlEditor({ label, text, caret, names, onText }: SqlEditorProps) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<monaco.editor.IStandaloneCodeEditor>(null);
  const theme = useTheme();
  const report = useEffectEvent(onText);
  const namesNow = useEffectEvent(names);
  const start = useEffectEvent(() => ({ text, caret }));

  useEffect(() => monaco.editor.setTheme(theme), [theme]);

  // Before the next key, which would otherwise find no field.
  useLayoutEffect(() => {
    const element = host.current;
    if (element === null) return;
    const {
      text: value,
      caret: [from, to],
    } = start();
    const created = monaco.editor.create(element, { ...OPTIONS, value, ariaLabel: label });
    const model = created.getModel();
    const fit = () => {
      element.style.height = `${Math.min(HEIGHT.most, Math.max(HEIGHT.least, created.getContentHeight()))}px`;
    };
    fit();
    created.onDidContentSizeChange(fit);
    created.onDidChangeModelContent(({ isFlush }) => {
      if (!isFlush) report(created.getValue());
    });
    if (model) created.setSelection(monaco.Range.fromPositions(model.getPositionAt(from), model.getPositionAt(to)));
    created.focus();
    const completion = monaco.languages.registerCompletionItemProvider('sql', {
      triggerCharacters: [':'],
      provideCompletionItems: async (asked, position) => ({
        suggestions: asked === model ? suggestionsAt(asked, position, await namesNow()) : [],
      }),
    });
    editor.current = created;
    return () => {
      completion.dispose();
      created.dispose();
    };
  }, [label]);

  useLayoutEffect(() => {
    if (editor.current && editor.current.getValue() !== text) editor.current.setValue(text);
  }, [text]);

  return <div ref={host} />;
}

function suggestionsAt(model: monaco.editor.ITextModel, position: monaco.Position, names: readonly SqlName[]) {
  if (model.isDisposed()) return [];
  const { lineNumber } = position;
  const { startColumn, endColumn } = model.getWordUntilPosition(position);
  const followsColon = model.getLineContent(lineNumber)[startColumn - 2] === ':';
  const range = new monaco.Range(lineNumber, startColumn - Number(followsColon), lineNumber, endColumn);
  return names
    .filter(({ kind }) => kind === 'variable' || !followsColon)
    .map(({ kind, name, detail, written = name }) => {
      const [label, insertText] = kind === 'variable' ? [`:${name}`, `:${name}`] : [name, written];
      return { label: { label, description: detail }, insertText, range, kind: KINDS[kind] };
    });
}
