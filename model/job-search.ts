// Finds a text anywhere in a job.

import { formatPath, type Place, type SettingPath } from './diagnostic.ts';
import { componentOf } from './edits/link-lists.ts';
import { settingsOf, type Job } from './job.ts';
import type { ComponentOutline, JobOutline } from './outline.ts';

export interface Match {
  readonly kind: 'node' | 'link' | 'component' | 'setting' | 'column' | 'note';
  /** The text that holds what was sought, and where it stands. */
  readonly text: string;
  readonly where: string;
  readonly place: Place & { readonly note?: number };
}

const KINDS: readonly Match['kind'][] = ['node', 'link', 'component', 'setting', 'column', 'note'];

/** Ignores case. Whole matches come first, then names before settings and columns. */
export function searchJob(job: Job, outline: JobOutline, components: readonly ComponentOutline[], query: string) {
  const wanted = query.trim().toLowerCase();
  const rank = ({ kind, text }: Match) => KINDS.indexOf(kind) - (text.toLowerCase() === wanted ? KINDS.length : 0);
  return textsOf(job, outline, components, wanted)
    .filter(({ text }) => text.toLowerCase().includes(wanted))
    .sort((a, b) => rank(a) - rank(b));
}

function textsOf(job: Job, outline: JobOutline, components: readonly ComponentOutline[], wanted: string): Match[] {
  const inNodes = Object.entries(job.nodes).flatMap(([node, source]): Match[] => {
    const { title = source.component, aliases = [] } = componentOf(job, components, node) ?? {};
    const called = [title, source.component, ...aliases].find((name) => name.toLowerCase().includes(wanted));
    const named: Match = node.toLowerCase().includes(wanted)
      ? { kind: 'node', text: node, where: title, place: { node } }
      : { kind: 'component', text: called ?? title, where: node, place: { node } };
    const settings = leavesOf({ ...settingsOf(source), description: source.description }, []).map(
      ({ text, path }): Match => ({
        kind: 'setting',
        text,
        where: `${node} · ${formatPath(path)}`,
        place: { node, path },
      }),
    );
    return [named, ...settings];
  });
  const inLinks = Object.entries(job.links ?? {}).flatMap(([link, { from, to }]): Match[] => [
    { kind: 'link', text: link, where: `${from} → ${to}`, place: { link } },
    ...(outline.links[link]?.columns ?? []).map(({ name }): Match => ({
      kind: 'column',
      text: name,
      where: `column of ${link}`,
      place: { link },
    })),
  ]);
  const inNotes = (job.notes ?? []).map(({ text }, note): Match => ({
    kind: 'note',
    text,
    where: 'note',
    place: { note },
  }));
  return [...inNodes, ...inLinks, ...inNotes];
}

function leavesOf(value: unknown, path: SettingPath): { text: string; path: SettingPath }[] {
  if (typeof value === 'string' || typeof value === 'number')
    return value === '' ? [] : [{ text: String(value), path }];
  if (Array.isArray(value)) return value.flatMap((item, at) => leavesOf(item, [...path, at]));
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => leavesOf(member, [...path, key]));
}
