import type { JobOutline } from './outline.ts';

/** The columns of a link by which its node groups or pairs the rows. */
export function neededKeys(outline: JobOutline, node: string, link: string): readonly string[] {
  for (const requirement of outline.nodes[node]?.requires ?? []) {
    if (requirement.kind === 'groups' && requirement.link === link) return requirement.keys;
    const side = requirement.kind === 'pairs' ? requirement.sides.find((one) => one.link === link) : undefined;
    const keys = side?.keys.filter((key) => typeof key === 'string') ?? [];
    if (keys.length > 0) return keys;
  }
  return [];
}
