// Settings that spell out a value, or take it from a variable.

import { z } from 'zod';
import type { SettingPath } from '../../model/diagnostic.ts';
import { marked } from '../../model/setting-schemas.ts';
import { SettingFault } from '../../model/values/setting-fault.ts';
import { templateNames } from '../../model/values/template.ts';
import type { Written } from '../../model/values/written-value.ts';
import { literal } from '../code.ts';
import type { Surroundings } from '../component.ts';
import type { Emitter } from '../emitter.ts';

export const anyText = marked({ role: 'text' }, z.string());

/** A value in the text form of its column's type. */
export const written = z.union([anyText, z.number(), z.boolean()]);

export function wholeNumber(least?: number) {
  const message = 'must be a whole number without quotes, or a variable such as ${count}';
  const variable = marked({ role: 'text' }, z.string().regex(/^\$\{[^}]*\}$/, message));
  return z.union([least === undefined ? z.int() : z.int().min(least), variable]);
}

export const seed = wholeNumber()
  .default(1)
  .meta({ title: 'Seed', description: 'The same seed gives the same rows, on any machine.' });

export function usesVariable(value: unknown): boolean {
  return Array.isArray(value) ? value.some(usesVariable) : typeof value === 'string' && templateNames(value).length > 0;
}

/** With its variables filled in. */
export function writtenCode(emitter: Emitter, value: Written | null | readonly (Written | null)[]): string;
export function writtenCode(emitter: Emitter, value: Written | readonly Written[] | undefined): string | undefined;
export function writtenCode(emitter: Emitter, value: unknown): string | undefined {
  if (Array.isArray(value)) return `[${value.map((item: Written) => writtenCode(emitter, item)).join(', ')}]`;
  if (value === undefined) return undefined;
  return typeof value === 'string' ? emitter.text(value) : literal(value);
}

/** Reports the SettingFault that `attempt` throws, whose path starts at `path`. Says whether there was none. */
export function reportFault(surroundings: Surroundings, path: SettingPath, attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch (error) {
    if (!(error instanceof SettingFault)) throw error;
    surroundings.fault([...path, ...error.path], `${error.message}.`);
    return false;
  }
}
