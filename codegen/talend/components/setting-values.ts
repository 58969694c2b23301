// Settings that are text or a count, and may come from variables.

import { constantText, isWhole } from '../java/values.ts';
import type { Step } from '../step.ts';
import { Unconvertible } from '../unconvertible.ts';

/** Of a Java expression, as text with `${variable}`s. Null and a blank give empty text. */
export function templateOf(step: Step, source: string, role: string): string {
  if (source.trim() === '') return '';
  const value = step.java(source);
  const fixed = value.constant === null ? '' : constantText(value);
  if (fixed !== undefined && !isComputed(fixed)) return fixed;
  const variable = variableIn(value.code);
  return variable === undefined ? step.template(source, role) : `\${${variable}}`;
}

/** The same for a setting of the step's own. */
export function textSetting(step: Step, name: string, ifAbsent: string): string {
  return templateOf(step, step.settings.raw(name, ifAbsent), name.toLowerCase());
}

export const isComputed = (text: string) => text.includes('${');

/** A number, or `${variable}`. Undefined if it is blank or negative. */
export function countSetting(step: Step, name: string, ifAbsent = ''): number | string | undefined {
  const source = step.settings.raw(name, ifAbsent);
  if (source.trim() === '') return undefined;
  const value = step.java(source);
  if (!isWhole(value)) throw new Unconvertible(`Its ${name}, \`${source}\`, is no whole number.`);
  if (value.constant !== undefined) return Number(value.constant) < 0 ? undefined : Number(value.constant);
  const variable = variableIn(value.code);
  return `\${${variable ?? step.hoist(value, name.toLowerCase(), 'int')}}`;
}

/** The variable that an expression reads, if it does nothing more. */
export function variableIn(code: string): string | undefined {
  return /^context\.([\p{ID_Continue}$]+)$/u.exec(code)?.[1];
}
