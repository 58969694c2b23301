// A Monaco editor in a form, which grows with its text. SQL and statements are edited in one.

import { useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { useTheme } from '../app/theme.ts';
import { monaco } from '../text-editor/monaco.ts';
import { rangeOf } from './assistance.ts';
import type { HandedOver } from './lazy-field.tsx';

interface Setup {
  readonly options: monaco.editor.IStandaloneEditorConstructionOptions;
  /** In pixels. */
  readonly height: { readonly least: number; readonly most: number };
  /** Gives the model its completions, until the returned function is called. */
  readonly assist: (model: monaco.editor.ITextModel) => () => void;
}

const OPTIONS: Setup['options'] = {
  automaticLayout: true,
  fixedOverflowWidgets: true,
  folding: false,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 12,
  lineHeight: 18,
  minimap: { enabled: false },
  overviewRulerLanes: 0,
  padding: { top: 4, bottom: 4 },
  renderLineHighlight: 'none',
  scrollBeyondLastLine: false,
  scrollbar: { alwaysConsumeMouseWheel: false, verticalScrollbarSize: 6 },
  tabFocusMode: true,
  wordBasedSuggestions: 'off',
  wordWrap: 'on',
};

const withLf = (text: string) => text.replaceAll('\r\n', '\n');

/** The editor appears in the element that gets `host`. */
export function useGrowingEditor({ label, text, caret, onText }: HandedOver, setup: Setup) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<monaco.editor.IStandaloneCodeEditor>(null);
  const theme = useTheme();
  const report = useEffectEvent(onText);
  const now = useEffectEvent(() => ({ text, caret, ...setup }));

  useEffect(() => monaco.editor.setTheme(theme), [theme]);

  // Before the next key, which would otherwise find no field.
  useLayoutEffect(() => {
    const element = host.current;
    if (element === null) return undefined;
    const { text: value, caret: selection, options, height, assist } = now();
    const created = monaco.editor.create(element, { ...OPTIONS, ...options, value, ariaLabel: label });
    const model = created.getModel();
    model?.setEOL(monaco.editor.EndOfLineSequence.LF);
    const endAssistance = model && assist(model);
    const fit = () => {
      element.style.height = `${Math.min(height.most, Math.max(height.least, created.getContentHeight()))}px`;
    };
    fit();
    created.onDidContentSizeChange(fit);
    created.onDidChangeModelContent(({ isFlush }) => {
      if (!isFlush) report(withLf(created.getValue()));
    });
    if (model) created.setSelection(rangeOf(model, selection));
    created.focus();
    editor.current = created;
    return () => {
      endAssistance?.();
      created.dispose();
    };
  }, [label]);

  useLayoutEffect(() => {
    if (editor.current && withLf(editor.current.getValue()) !== withLf(text)) editor.current.setValue(text);
  }, [text]);

  return { host, editor };
}
