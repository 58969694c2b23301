// The declarations of the language, as one file. Every check makes a program, which would otherwise have to find and
// merge some seventy files each time.

import { getLibFiles } from '@ts-morph/common';

export const LANGUAGE_FILE = '/language.d.ts';

const EDITION = 'es2023';
const REFERENCE = /^\/\/\/ <reference (?:lib="(.*?)")?.*$/gm;

export function languageDeclarations(): string {
  const texts = new Map(getLibFiles().map(({ fileName, text }) => [fileName, text]));
  // Each file follows those that it refers to, since a later overload is tried first.
  function withReferences(library: string): string {
    const file = `lib.${library}.d.ts`;
    const text = texts.get(file) ?? '';
    texts.delete(file);
    return text.replace(REFERENCE, (_line, other?: string) => (other === undefined ? '' : withReferences(other)));
  }
  return withReferences(EDITION);
}

let globals: ReadonlySet<string | undefined> | undefined;

export function isLanguageGlobal(name: string): boolean {
  const declared = /^declare (?:var|const|function|class|namespace) (\w+)/gm;
  globals ??= new Set(['globalThis', ...Array.from(languageDeclarations().matchAll(declared), ([, found]) => found)]);
  return globals.has(name);
}
