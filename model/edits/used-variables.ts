import type { Job } from '../job.ts';
import { markedSettings, type MarkedSetting } from '../marked-settings.ts';
import type { ComponentOutline } from '../outline.ts';
import { parameterNames } from '../values/sql-parameters.ts';
import { templateNames } from '../values/template.ts';
import { componentOf } from './link-lists.ts';

const CONTEXT_USE = /(?<![\p{ID_Continue}$.])context(?![\p{ID_Continue}$])(?:\s*\??\.\s*([\p{ID_Continue}$]+))?/gu;

/** The context variables that the nodes may read. It errs towards too many. */
export function usedVariables(job: Job, components: readonly ComponentOutline[], nodes: readonly string[]): string[] {
  const declared = Object.keys(job.context ?? {});
  const settings = nodes.flatMap((name) =>
    markedSettings(componentOf(job, components, name)?.settings ?? {}, job.nodes[name]),
  );
  const used = new Set(settings.flatMap((setting) => namesIn(setting, declared)));
  return declared.filter((name) => used.has(name));
}

function namesIn({ mark: { role }, text }: MarkedSetting, declared: readonly string[]): readonly string[] {
  if (role === 'variable') return [text];
  if (role === 'sql') return parameterNames(text);
  if (role === 'expression') return [...text.matchAll(CONTEXT_USE)].flatMap(([, name]) => name ?? declared);
  return role === 'path' || role === 'url' || role === 'table' || role === 'text' ? templateNames(text) : [];
}

/** It only looks ahead, since matches may overlap: `sqlite:${file}`, `a ? b :context.c`. */
const NAMED = /(?=(?:\$\{|:|\bcontext\s*\??\.\s*)([\p{ID_Continue}$]+))/gu;
const WHOLE_CONTEXT = /\bcontext\b(?!\s*\??\.)/;

/** Tells which variables some nodes or triggers may read or set. It knows no components, so any text counts. */
export function variableTest(nodes: readonly unknown[]): (variable: string) => boolean {
  const texts = textsIn(nodes);
  const named = new Set(texts.flatMap((text) => Array.from(text.matchAll(NAMED), ([, name]) => name)));
  const readsAll = texts.some((text) => WHOLE_CONTEXT.test(text));
  return (variable) => readsAll || named.has(variable);
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, member]: [string, unknown]) => {
    if (key === 'component' || key === 'description') return [];
    return key === 'variable' && typeof member === 'string' ? `\${${member}}` : textsIn(member);
  });
}
