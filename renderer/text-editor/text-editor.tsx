import { useEffect, useEffectEvent, useRef } from 'react';
import type { LineRange } from '../../model/code-lines.ts';
import type { Diagnostic, Place } from '../../model/diagnostic.ts';
import { useTheme } from '../app/theme.ts';
import { monaco } from './monaco.ts';
import './text-editor.css';

interface Props {
  readonly label: string;
  readonly language: 'json' | 'typescript';
  readonly text: string;
  readonly problems?: readonly Diagnostic[];
  readonly sought?: Place;
  /** Tinted, and brought into sight unless the user has put the cursor there. */
  readonly marked?: readonly LineRange[];
  readonly onLineChosen?: (line: number) => void;
  /** Without it, the text can only be read. */
  readonly onChange?: (text: string) => void;
}

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 12,
  lineHeight: 19,
  lineNumbersMinChars: 4,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  quickSuggestions: false,
  scrollBeyondLastLine: false,
  tabSize: 2,
  wordWrap: 'on',
  wrappingIndent: 'indent',
};

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  hint: monaco.MarkerSeverity.Info,
};

export default function TextEditor({ label, language, text, problems, sought, marked, onLineChosen, onChange }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<monaco.editor.IStandaloneCodeEditor>(null);
  const theme = useTheme();
  const readOnly = onChange === undefined;
  const report = useEffectEvent((typed: string) => onChange?.(typed));
  const choose = useEffectEvent((line: number) => onLineChosen?.(line));

  useEffect(() => monaco.editor.setTheme(theme), [theme]);

  useEffect(() => {
    if (host.current === null) return;
    const created = monaco.editor.create(host.current, { ...OPTIONS, language, readOnly, ariaLabel: label });
    const bracketColorizationOptions = { enabled: false, independentColorPoolPerBracketType: false };
    created.getModel()?.updateOptions({ bracketColorizationOptions });
    // A flush is our own `setValue`, and no edit of the user's.
    created.onDidChangeModelContent(({ isFlush }) => {
      if (!isFlush) report(created.getValue());
    });
    created.onDidChangeCursorPosition(({ source, position }) => {
      if (source === 'mouse' || source === 'keyboard') choose(position.lineNumber);
    });
    editor.current = created;
    return () => created.dispose();
  }, [language, readOnly, label]);

  useEffect(() => {
    if (editor.current === null || editor.current.getValue() === text) return;
    const view = editor.current.saveViewState();
    editor.current.setValue(text);
    editor.current.restoreViewState(view);
  }, [text]);

  useEffect(() => {
    const model = editor.current?.getModel();
    if (model)
      monaco.editor.setModelMarkers(
        model,
        'millrace',
        (problems ?? []).flatMap((one) => markerOf(one, model)),
      );
  }, [problems]);

  useEffect(() => {
    if (sought?.line === undefined) return;
    editor.current?.setPosition({ lineNumber: sought.line, column: sought.column ?? 1 });
    editor.current?.revealLineInCenter(sought.line);
    editor.current?.focus();
  }, [sought]);

  useEffect(() => {
    const [shown, [first] = []] = [editor.current, marked];
    if (shown === null || marked === undefined || first === undefined) return;
    const options = { isWholeLine: true, className: 'marked-line', linesDecorationsClassName: 'marked-edge' };
    const tints = shown.createDecorationsCollection(
      marked.map(([from, to]) => ({ range: new monaco.Range(from, 1, to, 1), options })),
    );
    if (!shown.hasTextFocus()) shown.revealLinesNearTop(...first, monaco.editor.ScrollType.Immediate);
    return () => tints.clear();
  }, [marked, text]);

  return <div ref={host} style={{ height: '100%' }} />;
}

/** From the problem's column to the end of its line. */
function markerOf(problem: Diagnostic, model: monaco.editor.ITextModel): monaco.editor.IMarkerData[] {
  const { line, column = 1, message, severity } = problem;
  if (line === undefined) return [];
  const range = model.validateRange(new monaco.Range(line, column, line, Number.MAX_SAFE_INTEGER));
  const { startLineNumber, startColumn, endLineNumber, endColumn } = range;
  return [{ startLineNumber, startColumn, endLineNumber, endColumn, message, severity: SEVERITIES[severity] }];
}
