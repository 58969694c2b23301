// Monaco, with only the features and languages that the studio uses. Errors come from Millrace's own check.

import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeEditor/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/readOnlyMessage/register';
import 'monaco-editor/features/snippet/register';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/toggleTabFocusMode/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/languages/definitions/typescript/register';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

// Monaco's own JSON support is a language server. Colours need only this.
monaco.languages.register({ id: 'json' });
monaco.languages.setLanguageConfiguration('json', {
  brackets: [
    ['{', '}'],
    ['[', ']'],
  ],
});
monaco.languages.setMonarchTokensProvider('json', {
  tokenizer: {
    root: [
      [/"(?:[^"\\]|\\.)*"(?=\s*:)/, 'identifier'],
      [/"(?:[^"\\]|\\.)*"/, 'string'],
      [/-?\d[\d.eE+-]*/, 'number'],
      [/true|false|null/, 'keyword'],
    ],
  },
});

// Monaco cannot read CSS variables. These are the colours of theme.css.
const THEMES = [
  {
    name: 'light',
    base: 'vs',
    background: '#ffffff',
    colours: ['1b2130', '616a7d', '7339e0', '12794d', '935800', '2a5ce0'],
  },
  {
    name: 'dark',
    base: 'vs-dark',
    background: '#16191f',
    colours: ['e5e8ee', '98a1b3', 'bb9aff', '63d19e', 'f2b84b', '7da2ff'],
  },
] as const;
const TOKENS = ['identifier', 'comment', 'keyword', 'string', 'number', 'type'];

for (const { name, base, background, colours } of THEMES) {
  monaco.editor.defineTheme(name, {
    base,
    inherit: true,
    rules: TOKENS.map((token, at) => ({ token, foreground: colours[at] })),
    colors: { 'editor.background': background, 'editorLineNumber.foreground': `#${colours[1]}` },
  });
}

// Monaco measures a font once, and ours may arrive later.
void document.fonts.load('12px "JetBrains Mono Variable"').then(() => monaco.editor.remeasureFonts());

export { monaco };
