// Settings that are text or a count, and may come from variables.

import type { Step } from '../step.ts';
import { Unconvertible } from '../unconvertible.ts';

/** Of a Java expression, as text with `${variable}`s. Null and a blank give empty text. */
export function textOf(step: Step, source: string, role: string): string {
  if (source.trim() === '') return '';
  const { constant, code } = step.java(source);
  if (constant !== undefined) return String(constant ?? '');
  const variable = variableIn(code);
  return variable === undefined ? step.template(source, role) : `\${${variable}}`;
}

/** The variable that an expression reads, if it does nothing more. */
export function variableIn(code: string): string | undefined {
  return /^context\.([\p{ID_Continue}$]+)$/u.exec(code)?.[1];
}

/** It may hold `${variable}`s. */
export function textSetting(step: Step, name: string, ifAbsent: string): string {
  const source = step.settings.raw(name, ifAbsent);
  return source.trim() === '' ? '' : step.template(source, name.toLowerCase());
}

export const isComputed = (text: string) => text.includes('${');

/** A number, or `${variable}`. Undefined if it is blank or negative. */
export function countSetting(step: Step, name: string, ifAbsent = ''): number | string | undefined {
  const source = step.settings.raw(name, ifAbsent);
  if (source.trim() === '') return undefined;
  const value = step.java(source);
  if (!/^(Byte|Short|Integer|Long)$/.test(value.type))
    throw new Unconvertible(`Its ${name}, \`${source}\`, is no whole number.`);
  if (value.constant !== undefined) return Number(value.constant) < 0 ? undefined : Number(value.constant);
  const [, variable] = /^context\.(\w+)$/.exec(value.code) ?? [];
  return `\${${variable ?? step.hoist(value, name.toLowerCase(), 'int')}}`;
}
