import type { Draft } from '../../draft.ts';
import type { Step } from '../../step.ts';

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

/** What the job's context sets give a variable. */
export function knownValues({ context, environments }: Draft, variable: string): string[] {
  const values = [context.get(variable)?.value, ...Object.values(environments).map((set) => set[variable])];
  return [...new Set(values.flatMap((value) => (value === undefined ? [] : [String(value)])))];
}
