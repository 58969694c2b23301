// The one Monaco editor that every expression is edited in. It moves to whichever cell is open.

import type { CellFault, Span } from '../../model/expression-help.ts';
import { useTheme } from '../app/theme.ts';
import { monaco } from '../text-editor/monaco.ts';
import { assist, rangeOf } from './assistance.ts';
import type { EditingSession, Leaving } from './editing-session.ts';
import { visibleSpan } from './expression-text.tsx';

const { KeyCode, KeyMod } = monaco;
const MOST_HEIGHT = 180;

const NO_LIST = '!suggestWidgetVisible';
const NOTHING_TO_ACCEPT = '(!suggestWidgetVisible || !suggestWidgetHasFocusedSuggestion || !suggestionMakesTextEdit)';
const LEAVING_KEYS: readonly (readonly [key: number, how: Leaving, when: string])[] = [
  [KeyCode.Enter, 'enter', NOTHING_TO_ACCEPT],
  [KeyCode.Tab, 'next', NOTHING_TO_ACCEPT],
  [KeyMod.Shift | KeyCode.Tab, 'previous', 'true'],
  [KeyCode.Escape, 'cancel', NO_LIST],
];

const host = Object.assign(document.createElement('div'), { className: 'expression-monaco' });
/** Outside every panel, so that none clips the list of completions. */
const widgets = Object.assign(document.createElement('div'), { className: 'monaco-editor expression-widgets' });
document.body.append(widgets);

const model = monaco.editor.createModel('', 'typescript');
model.updateOptions({ bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false } });

const editor = monaco.editor.create(host, {
  model,
  acceptSuggestionOnCommitCharacter: false,
  acceptSuggestionOnEnter: 'smart',
  autoSurround: 'never',
  fixedOverflowWidgets: true,
  folding: false,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 12,
  guides: { indentation: false },
  lineDecorationsWidth: 7,
  lineHeight: 18,
  lineNumbers: 'off',
  minimap: { enabled: false },
  overflowWidgetsDomNode: widgets,
  overviewRulerLanes: 0,
  padding: { top: 5, bottom: 5 },
  renderLineHighlight: 'none',
  scrollBeyondLastLine: false,
  scrollbar: { horizontal: 'hidden', verticalScrollbarSize: 4, alwaysConsumeMouseWheel: false, useShadows: false },
  suggest: { showWords: false },
  suggestLineHeight: 22,
  tabSize: 2,
  wordBasedSuggestions: 'off',
  wordWrap: 'on',
});

let lent: { readonly place: HTMLElement; readonly session: () => EditingSession } | undefined;
let isOwnEdit = false;

editor.createContextKey('inExpression', true);
for (const [key, how, when] of LEAVING_KEYS) {
  editor.addCommand(key, () => lent?.session().onLeave(how), `inExpression && ${when}`);
}
editor.addCommand(KeyMod.Alt | KeyCode.Enter, () => lent?.session().onRepair(), 'inExpression');
editor.onDidChangeModelContent(() => {
  if (!isOwnEdit) lent?.session().onText(model.getValue());
});
editor.onDidContentSizeChange(fit);
editor.onDidBlurEditorWidget(() => {
  // Turning to another window ends nothing.
  if (document.hasFocus() && !editor.hasWidgetFocus()) lent?.session().onLeave('blur');
});
assist(model, () => lent?.session());
useTheme.subscribe((theme) => monaco.editor.setTheme(theme));
const resizing = new ResizeObserver(() => requestAnimationFrame(fit));

function fit(): void {
  if (lent) editor.layout({ width: lent.place.clientWidth, height: Math.min(MOST_HEIGHT, editor.getContentHeight()) });
}

function unreported(edit: () => void): void {
  isOwnEdit = true;
  edit();
  isOwnEdit = false;
}

/** Shows the editor in `place`, with the focus, until the returned function is called. */
export function lend(place: HTMLElement, session: () => EditingSession, text: string, selection: Span): () => void {
  const loan = { place, session };
  lent = undefined;
  monaco.editor.setTheme(useTheme.getState());
  place.append(host);
  model.setValue(text);
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  editor.updateOptions({ ariaLabel: session().label });
  lent = loan;
  fit();
  resizing.observe(place);
  editor.setSelection(rangeOf(model, selection));
  editor.focus();
  return () => {
    resizing.unobserve(place);
    if (lent !== loan) return;
    lent = undefined;
    editor.trigger('cell', 'hideSuggestWidget', undefined);
    host.remove();
  };
}

export function offerCompletions(): void {
  editor.trigger('cell', 'editor.action.triggerSuggest', { auto: true });
}

/** Takes over a change that was not typed here, such as a repair. */
export function showText(text: string): void {
  if (model.getValue() === text.replaceAll('\r\n', '\n')) return;
  unreported(() => editor.executeEdits('job', [{ range: model.getFullModelRange(), text }]));
  editor.setPosition(model.getFullModelRange().getEndPosition());
}

export function showFault(fault: Pick<CellFault, 'span'> | undefined): void {
  const text = model.getValue();
  const range = fault && text !== '' && rangeOf(model, visibleSpan(text, fault.span ?? [0, text.length]));
  underline.set(range ? [{ range, options: { inlineClassName: 'expression-fault' } }] : []);
}

const underline = editor.createDecorationsCollection();

/** At the caret, and set off by a space from a word or an operator before it. */
export function insertText(text: string): void {
  const range = editor.getSelection() ?? model.getFullModelRange();
  const before = model.getValue().slice(0, model.getOffsetAt(range.getStartPosition()));
  const spaced = /[^\s([{!]$/.test(before) ? ` ${text}` : text;
  editor.executeEdits('drop', [{ range, text: spaced, forceMoveMarkers: true }]);
  editor.focus();
}
