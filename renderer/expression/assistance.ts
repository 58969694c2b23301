// Gives Monaco the completions and explanations of the studio's own checker.

import { parseResponse } from 'hono/client';
import type { Completion, Span } from '../../model/expression-help.ts';
import { activeJob, projectFolder } from '../state/store.ts';
import { monaco } from '../text-editor/monaco.ts';
import type { EditingSession } from './editing-session.ts';
import { expressionsApi } from './expressions-api.ts';

const { CompletionItemKind, CompletionItemInsertTextRule } = monaco.languages;

const KINDS: Record<Completion['kind'], monaco.languages.CompletionItemKind> = {
  row: CompletionItemKind.Struct,
  column: CompletionItemKind.Field,
  variable: CompletionItemKind.Variable,
  method: CompletionItemKind.Method,
  property: CompletionItemKind.Property,
  global: CompletionItemKind.Module,
};

export function rangeOf(model: monaco.editor.ITextModel, [start, end]: Span): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

/** Only for this model, since the Code view is TypeScript too, and until the returned function is called. */
export function assist(
  own: monaco.editor.ITextModel,
  sessionNow: () => Pick<EditingSession, 'node' | 'path'> | undefined,
): () => void {
  function questionAt(model: monaco.editor.ITextModel, position: monaco.Position) {
    const [session, open] = [sessionNow(), activeJob()];
    if (model !== own || session === undefined || open === undefined) return undefined;
    const { node, path } = session;
    const job = { folder: projectFolder(), file: open.file, text: open.text };
    return { ...job, node, path: [...path], source: model.getValue(), offset: model.getOffsetAt(position) };
  }

  const completion = monaco.languages.registerCompletionItemProvider('typescript', {
    triggerCharacters: ['.', '[', '"'],
    async provideCompletionItems(model, position, { triggerCharacter }) {
      // Only the quote that opens a column's name asks for anything.
      const before = model.getLineContent(position.lineNumber).slice(0, position.column - 1);
      if (triggerCharacter === '"' && !before.endsWith('["')) return { suggestions: [] };
      const json = questionAt(model, position);
      // If the server has gone, Check and Save say so.
      const answer = json && (await parseResponse(expressionsApi.completions.$post({ json })).catch(() => undefined));
      return {
        suggestions: (answer?.completions ?? []).map((one, at) => itemOf(one, at, position, json?.offset ?? 0)),
      };
    },
  });

  const hover = monaco.languages.registerHoverProvider('typescript', {
    async provideHover(model, position) {
      const json = questionAt(model, position);
      const answer = json && (await parseResponse(expressionsApi.explanation.$post({ json })).catch(() => undefined));
      if (!answer?.explanation) return undefined;
      const { span, detail, documentation = '' } = answer.explanation;
      // A fence longer than any run of backticks keeps a column's name from being read as Markdown.
      const fence = '`'.repeat(detail.replace(/[^`]/g, '').length + 3);
      const contents = [{ value: `${fence}typescript\n${detail}\n${fence}` }, { value: documentation }];
      return { range: rangeOf(model, span), contents };
    },
  });

  return () => {
    completion.dispose();
    hover.dispose();
  };
}

/** The text may have changed since it was asked about, so the range is counted from the position that was asked. */
function itemOf(completion: Completion, at: number, position: monaco.Position, offset: number) {
  const { label, kind, detail, documentation, text, span, matches = text } = completion;
  const columnAt = (index: number) => position.column + index - offset;
  const isCall = kind === 'method';
  return {
    // Without the space, the row's text runs the name and the type into one word.
    label: { label, description: ` ${detail}` },
    kind: KINDS[kind],
    detail,
    documentation: documentation && { value: documentation },
    insertText: isCall ? `${text.replaceAll('$', '\\$')}(${detail.startsWith('()') ? '' : '$0'})` : text,
    insertTextRules: isCall ? CompletionItemInsertTextRule.InsertAsSnippet : undefined,
    filterText: matches,
    sortText: String(at).padStart(6, '0'),
    range: new monaco.Range(position.lineNumber, columnAt(span[0]), position.lineNumber, columnAt(span[1])),
  } satisfies monaco.languages.CompletionItem;
}
