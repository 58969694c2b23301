import type { ComponentOutline } from '../../model/outline.ts';

export interface Found {
  readonly component: ComponentOutline;
  /** The alias that matched, or else the first. */
  readonly alias: string | undefined;
}

export function searchComponents(components: readonly ComponentOutline[], query: string): Found[] {
  const wanted = plain(query);
  const matches = (name: string) => plain(name).includes(wanted);
  return components
    .filter(({ name, title, aliases }) => [name, title, ...aliases].some(matches))
    .map((component) => ({ component, alias: component.aliases.find(matches) ?? component.aliases[0] }));
}

function plain(text: string): string {
  return text.toLowerCase().replace(/[\s_-]/g, '');
}
