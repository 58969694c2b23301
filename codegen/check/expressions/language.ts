// The declarations of the language, as one file. Every check makes a program, which would otherwise have to find and
// merge some seventy files each time.

import { getLibFiles } from '@ts-morph/common';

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
