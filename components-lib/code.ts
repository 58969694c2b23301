// Small pieces of TypeScript. A job's names and text reach generated code only through these.

import { KEYWORDS } from '../model/keywords.ts';
import { IDENTIFIER } from '../model/setting-schemas.ts';

/** Plain data as a literal. */
export function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value === 'object' && value !== null) return object(literals(value));
  return JSON.stringify(value).replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
}

type Members = readonly (readonly [name: string, code: string | undefined])[];

/** The members of plain data, each as a literal, for an {@link object} that has code beside them. */
export function literals(data: object): Members {
  return Object.entries(data).map(([name, value]) => [name, value === undefined ? undefined : literal(value)]);
}

/** An object literal. A member with no code is left out. */
export function object(members: Members): string {
  const present = members.flatMap(([name, code]) => {
    if (code === undefined) return [];
    // A plain `__proto__` key would set the prototype; a computed one makes a property.
    if (name === '__proto__') return [`["__proto__"]: ${code}`];
    return [code === name && IDENTIFIER.test(name) && !KEYWORDS.has(name) ? name : `${propertyKey(name)}: ${code}`];
  });
  return `{ ${present.join(', ')} }`;
}

/** The settings of a runtime call: members that are code, then members that are plain data. */
export function settingsObject(code: Readonly<Record<string, string | undefined>>, data: object = {}): string {
  return object([...Object.entries(code), ...literals(data)]);
}

export function propertyKey(name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : literal(name);
}

/** `row.qty` or `row["Unit price"]` */
export function member(owner: string, name: string): string {
  return propertyKey(name) === name ? `${owner}.${name}` : `${owner}[${literal(name)}]`;
}

export function call(callee: string, ...args: readonly (string | undefined)[]): string {
  const given = args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1);
  return `${callee}(${given.map((arg) => arg ?? 'undefined').join(', ')})`;
}

/** Statements, one a line. What is not text is left out. */
export function lines(...statements: readonly (string | false | undefined)[]): string {
  return statements.filter((statement) => typeof statement === 'string').join('\n');
}

/** Text that cannot end the comment it is put in. */
export function commentText(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').replaceAll('*/', '* /');
}
