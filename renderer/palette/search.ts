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
    .map((component) => {
      const aliases = component.aliases.filter((alias) => plain(alias) !== plain(component.title));
      return { component, alias: aliases.find(matches) ?? aliases[0] };
    });
}

function plain(text: string): string {
  return text.toLowerCase().replace(/[\s_-]/g, '');
}
