import { useLayoutEffect, useRef } from 'react';
import { useGrowingEditor } from '../expression/growing-editor.ts';
import type { HandedOver } from '../expression/lazy-field.tsx';
import { monaco } from '../text-editor/monaco.ts';
import 'monaco-editor/languages/definitions/sql/register';

export interface SqlName {
  readonly kind: 'variable' | 'table' | 'column';
  readonly name: string;
  readonly detail: string;
  /** As SQL writes it, where that differs. */
  readonly written?: string;
}

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  language: 'sql',
  lineNumbers: 'off',
  lineDecorationsWidth: 8,
  // Enter after a keyword must start a line, and not take a name that is like it.
  acceptSuggestionOnEnter: 'off',
};

const { Variable, Struct, Field } = monaco.languages.CompletionItemKind;
const KINDS = { variable: Variable, table: Struct, column: Field };

export function SqlEditor({ names, ...field }: HandedOver & { readonly names: () => Promise<readonly SqlName[]> }) {
  const namesNow = useRef(names);
  useLayoutEffect(() => {
    namesNow.current = names;
  });
  function assist(model: monaco.editor.ITextModel): () => void {
    const completion = monaco.languages.registerCompletionItemProvider('sql', {
      triggerCharacters: [':'],
      provideCompletionItems: async (asked, position) => ({
        suggestions: asked === model ? suggestionsAt(asked, position, await namesNow.current()) : [],
      }),
    });
    return () => completion.dispose();
  }
  const { host } = useGrowingEditor(field, { options: OPTIONS, height: { least: 88, most: 320 }, assist });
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
