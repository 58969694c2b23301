// Puts variables into an address and a body, so that their text stays text.

import { PAGE_MARK } from '../../model/values/http-paging.ts';
import { fillTemplate } from '../../model/values/template.ts';
import { fileError } from '../files/file-error.ts';
import type { Caller } from './caller.ts';

/** A cursor, a page's number or an offset. */
export interface PagePlace {
  readonly text: string;
  readonly json: string;
}

/** No variable has this name. */
const PAGE = '#page';

/** `spell` gets each value, and the template's own text before it. */
function fillEach(
  template: string,
  { fill }: Caller,
  place: PagePlace | undefined,
  spell: (value: Partial<PagePlace> & { text: string }, before: string, after: string) => string,
): string {
  const marked = place === undefined ? template : template.replaceAll(PAGE_MARK, () => `\${${PAGE}}`);
  return fillTemplate(marked, (name, at) => {
    const value = name === PAGE && place ? place : { text: fill(`\${${name}}`) };
    return spell(
      value,
      fillTemplate(marked.slice(0, at), () => '0'),
      marked.slice(at + name.length + 3),
    );
  });
}

export const escapePart = (text: string) => encodeURIComponent(text.toWellFormed());

export function fillText(template: string, caller: Caller, place?: PagePlace): string {
  return fillEach(template, caller, place, ({ text }) => text);
}

/** A variable at the very start is the base address. Any other is one name, number or part of the path or query. */
export function fillAddress(template: string, caller: Caller, place?: PagePlace): string {
  return fillEach(template, caller, place, ({ text }, before, after) => {
    if (before === '') return after.startsWith('/') ? text.replace(/\/$/, '') : text;
    if (/^[^/?#]*\/\/[^/?#]*$/.test(before)) {
      if (/^[\p{L}\p{N}_.:[\]-]*$/u.test(text)) return text;
      throw fileError(
        caller,
        'has a variable in its host that is no host or port. Start "url" with a variable for a whole base address.',
      );
    }
    // No escape keeps these from being taken as steps through folders.
    if (/^\.\.?$/.test(text) && !/[?#]/.test(before))
      throw fileError(caller, `cannot have a variable that is ${text} in its path.`);
    return escapePart(text);
  });
}

/** For a body whose type no header gives. */
export function likelyType(body: string): string {
  if (/^\s*(?:[[{]|\$\{[^}]*\}\s*$)/.test(body)) return 'application/json';
  if (/^\s*</.test(body)) return 'application/xml';
  return /^[^\s=]+=\S*$/.test(body) ? 'application/x-www-form-urlencoded' : 'text/plain; charset=utf-8';
}

export function fillBody(template: string, type: string, caller: Caller, place?: PagePlace): string {
  return fillEach(template, caller, place, ({ text, json }, before) => {
    if (/x-www-form-urlencoded/i.test(type)) return escapePart(text);
    if (/xml/i.test(type)) return text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
    if (!/json/i.test(type)) return text;
    const isQuoted = before.replace(/\\.|[^"]/gs, '').length % 2 === 1;
    return isQuoted ? JSON.stringify(text).slice(1, -1) : (json ?? asJsonValue(text));
  });
}

function asJsonValue(text: string): string {
  try {
    JSON.parse(text);
    return text;
  } catch {
    return JSON.stringify(text);
  }
}
