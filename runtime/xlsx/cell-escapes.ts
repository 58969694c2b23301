// A workbook writes a character that XML cannot hold as _x001B_, and the _ of text that looks like that as _x005F_.

import { hexCodeOf, NOT_XML } from '../xml/xml-escape.ts';

export function unescapeCell(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

export function escapeCell(text: string): string {
  // No closing _ is asked for, since the escape of a next character would supply one.
  return text.replace(/_(?=x[\dA-Fa-f]{4})/g, '_x005F_').replace(NOT_XML, (character) => `_x${hexCodeOf(character)}_`);
}
