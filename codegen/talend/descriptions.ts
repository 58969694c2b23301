// What authors wrote about their nodes and subjobs becomes the nodes' descriptions.

import type { Conversion } from './conversion.ts';
import { nodesOf } from './draft.ts';
import type { TalendNode } from './item/process.ts';

export function describeNodes({ source, draft }: Conversion): void {
  for (const original of source.nodes) {
    const names = nodesOf(draft, original.name);
    const name = names.includes(original.name) ? original.name : (names[0] ?? '');
    const drafted = draft.nodes.get(name);
    if (drafted === undefined) continue;
    const { component, description: own, ...settings } = drafted.node;
    const title = withoutMarkup(source.subjobTitles.get(original.name) ?? '');
    const parts = [title, labelOf(original), original.parameters.get('COMMENT')?.value, own];
    const description = [...new Set(parts.map((part = '') => part.replace(/\s+/g, ' ').trim()))]
      .filter(Boolean)
      .join(' · ');
    if (description !== '') draft.nodes.set(name, { ...drafted, node: { component, description, ...settings } });
  }
}

/** `__TABLE__` in a label stands for the setting of that name. */
function labelOf({ name, parameters }: TalendNode): string {
  const shown = (_whole: string, setting: string) =>
    /^(DB)?TABLE$|^(DBNAME|FILENAME|PROCESS)$/.test(setting) ? (parameters.get(setting)?.value ?? '') : '';
  const label = withoutMarkup(parameters.get('LABEL')?.value ?? '').replace(/__([A-Z]+(?:_[A-Z]+)*)__/g, shown);
  return label === name ? '' : label.trim().replace(/^"([^"]*)"$/, '$1');
}

const withoutMarkup = (text: string) => text.replace(/<\/?(?:b|i|u|br|p|font)\b[^<>]*>/gi, ' ');
