import { inGroups } from '../../model/component-groups.ts';
import type { ComponentOutline } from '../../model/outline.ts';

export interface Found {
  readonly component: ComponentOutline;
  /** The alias that matched, or else the first. */
  readonly alias: string | undefined;
  /** Lower is better. */
  readonly rank: number;
}

/** The best match comes first, and so does its group. */
export function searchComponents(
  components: readonly ComponentOutline[],
  query: string,
): { title: string; members: Found[] }[] {
  return inGroups(components)
    .map(({ title, members }) => ({
      title,
      members: members.flatMap((component) => match(component, plain(query)) ?? []).sort((a, b) => a.rank - b.rank),
    }))
    .filter(({ members }) => members.length > 0)
    .sort((a, b) => (a.members[0]?.rank ?? 0) - (b.members[0]?.rank ?? 0));
}

function match(component: ComponentOutline, wanted: string): Found | undefined {
  const names = [component.name, component.title].map(plain);
  const aliases = component.aliases.filter((alias) => plain(alias) !== plain(component.title));
  const all = [...names, ...aliases.map(plain)];
  const rank = [
    names.includes(wanted),
    all.includes(wanted),
    names.some((name) => name.startsWith(wanted)),
    all.some((name) => name.includes(wanted)),
  ].indexOf(true);
  if (rank < 0) return undefined;
  return { component, rank, alias: aliases.find((alias) => plain(alias).includes(wanted)) ?? aliases[0] };
}

function plain(text: string): string {
  return text.toLowerCase().replace(/[\s_./-]/g, '');
}
