import { useLayoutEffect, useRef } from 'react';
import type { SettingPath } from '../../model/diagnostic.ts';
import type { Span } from '../../model/expression-help.ts';
import type { monaco } from '../text-editor/monaco.ts';
import { assist, rangeOf } from './assistance.ts';
import { visibleSpan } from './expression-text.tsx';
import { useGrowingEditor } from './growing-editor.ts';
import type { HandedOver } from './lazy-field.tsx';

interface Props extends HandedOver {
  readonly node: string;
  readonly path: SettingPath;
  readonly fault: Span | undefined;
}

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  language: 'typescript',
  // Enter after a whole name must start a line.
  acceptSuggestionOnEnter: 'smart',
  acceptSuggestionOnCommitCharacter: false,
  lineDecorationsWidth: 6,
  lineNumbersMinChars: 2,
  suggestLineHeight: 22,
  tabSize: 2,
};

export function CodeEditor({ node, path, fault, ...field }: Props) {
  const setting = useRef({ node, path });
  useLayoutEffect(() => {
    setting.current = { node, path };
  });
  const { host, editor } = useGrowingEditor(field, {
    options: OPTIONS,
    height: { least: 60, most: 420 },
    assist: (model) => assist(model, () => setting.current),
  });

  useLayoutEffect(() => {
    const model = editor.current?.getModel();
    if (!model || fault === undefined) return undefined;
    const range = rangeOf(model, visibleSpan(model.getValue(), fault));
    const underline = editor.current?.createDecorationsCollection([
      { range, options: { inlineClassName: 'expression-fault' } },
    ]);
    return () => underline?.clear();
  }, [editor, fault]);

  return <div ref={host} />;
}
