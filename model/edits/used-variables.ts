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
