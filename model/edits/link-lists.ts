// Some nodes keep an item per incoming link, as a map does under `lookups`. The marks of their settings say where.

import { parseEndpoint, type Job } from '../job.ts';
import type { ComponentOutline } from '../outline.ts';
import type { SettingSchema } from '../setting-schemas.ts';
import { blankValue, itemsOf, textAt, withValueAt } from './setting-values.ts';
import { setSetting } from './settings.ts';

interface LinkList {
  readonly setting: string;
  readonly item: SettingSchema;
  /** The item's key that names the link. */
  readonly key: string;
  readonly ports: readonly string[];
}

export function linkListsOf(component: ComponentOutline | undefined): LinkList[] {
  return Object.entries(component?.settings.properties ?? {}).flatMap(([setting, { items: item = {} }]) =>
    Object.entries(item.properties ?? {}).flatMap(([key, { mark }]) =>
      mark?.role === 'link' ? [{ setting, item, key, ports: mark.of }] : [],
    ),
  );
}

export function componentOf(
  job: Job,
  components: readonly ComponentOutline[],
  node: string,
): ComponentOutline | undefined {
  return components.find(({ name }) => name === job.nodes[node]?.component);
}

export function listLink(job: Job, components: readonly ComponentOutline[], link: string, port: string): Job {
  return editLists(job, components, link, (items, { item, key, ports }) => {
    const isWanted = ports.includes(port) && !items.some((other) => textAt(other, [key]) === link);
    return isWanted ? [...items, withValueAt(blankValue(item), [key], link)] : items;
  });
}

export function unlistLink(job: Job, components: readonly ComponentOutline[], link: string): Job {
  return editLists(job, components, link, (items, { key }) => items.filter((item) => textAt(item, [key]) !== link));
}

export function relistLink(job: Job, components: readonly ComponentOutline[], link: string, name: string): Job {
  return editLists(job, components, link, (items, { key }) =>
    items.map((item) => (textAt(item, [key]) === link ? withValueAt(item, [key], name) : item)),
  );
}

function editLists(
  job: Job,
  components: readonly ComponentOutline[],
  link: string,
  edit: (items: readonly unknown[], list: LinkList) => readonly unknown[],
): Job {
  const { node } = parseEndpoint(job.links?.[link]?.to ?? '');
  return linkListsOf(componentOf(job, components, node)).reduce((edited, list) => {
    const before = itemsOf(edited.nodes[node]?.[list.setting]);
    const after = edit(before, list);
    if (before.length === 0 && after.length === 0) return edited;
    return setSetting(edited, node, [list.setting], after.length === 0 ? undefined : after);
  }, job);
}
