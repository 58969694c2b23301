import { useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import type { SettingPath } from '../../model/diagnostic.ts';
import type { Span } from '../../model/expression-help.ts';
import { useTheme } from '../app/theme.ts';
import { monaco } from '../text-editor/monaco.ts';
import { assist, rangeOf } from './assistance.ts';
import { visibleSpan } from './expression-text.tsx';

export interface CodeEditorProps {
  readonly node: string;
  readonly path: SettingPath;
  readonly label: string;
  readonly text: string;
  readonly caret: Span;
  readonly fault?: Span;
  readonly onText: (text: string) => void;
}

/** In pixels. */
const HEIGHT = { least: 60, most: 420 };

const WITH_LF = { lineEnding: '\n', preserveBOM: false };

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  language: 'typescript',
  // Enter after a whole name must start a line.
  acceptSuggestionOnEnter: 'smart',
  acceptSuggestionOnCommitCharacter: false,
  automaticLayout: true,
  fixedOverflowWidgets: true,
  folding: false,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 12,
  lineDecorationsWidth: 6,
  lineHeight: 18,
  lineNumbersMinChars: 2,
  minimap: { enabled: false },
  overviewRulerLanes: 0,
  padding: { top: 4, bottom: 4 },
  renderLineHighlight: 'none',
  scrollBeyondLastLine: false,
  scrollbar: { alwaysConsumeMouseWheel: false, verticalScrollbarSize: 6 },
  suggestLineHeight: 22,
  tabFocusMode: true,
  tabSize: 2,
  wordBasedSuggestions: 'off',
  wordWrap: 'on',
};

export function CodeEditor({ node, path, label, text, caret, fault, onText }: CodeEditorProps) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<monaco.editor.IStandaloneCodeEditor>(null);
  const theme = useTheme();
  const report = useEffectEvent(onText);
  const now = useEffectEvent(() => ({ node, path, text, caret }));

  useEffect(() => monaco.editor.setTheme(theme), [theme]);

  // Before the next key, which would otherwise find no field.
  useLayoutEffect(() => {
    const element = host.current;
    if (element === null) return undefined;
    const created = monaco.editor.create(element, { ...OPTIONS, value: now().text, ariaLabel: label });
    const model = created.getModel();
    model?.setEOL(monaco.editor.EndOfLineSequence.LF);
    const fit = () => {
      element.style.height = `${Math.min(HEIGHT.most, Math.max(HEIGHT.least, created.getContentHeight()))}px`;
    };
    fit();
    created.onDidContentSizeChange(fit);
    created.onDidChangeModelContent(({ isFlush }) => {
      if (!isFlush) report(created.getValue(WITH_LF));
    });
    if (model) created.setSelection(rangeOf(model, now().caret));
    created.focus();
    const endAssistance = model && assist(model, () => now());
    editor.current = created;
    return () => {
      endAssistance?.();
      created.dispose();
    };
  }, [label]);

  useLayoutEffect(() => {
    const isShown = editor.current?.getValue(WITH_LF) === text.replaceAll('\r\n', '\n');
    if (!isShown) editor.current?.setValue(text);
  }, [text]);

  useLayoutEffect(() => {
    const model = editor.current?.getModel();
    if (!model || fault === undefined) return undefined;
    const range = rangeOf(model, visibleSpan(model.getValue(), fault));
    const underline = editor.current?.createDecorationsCollection([
      { range, options: { inlineClassName: 'expression-fault' } },
    ]);
    return () => underline?.clear();
  }, [fault]);

  return <div ref={host} />;
}
