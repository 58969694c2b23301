import type { Conversion } from './conversion.ts';

/** Talend lets rows end anywhere. Here, a node that feeds nothing is an error. */
export function tidyLooseEnds({ draft }: Conversion): void {
  for (const [name, { from, to }] of draft.links) if (from === undefined || to === undefined) draft.links.delete(name);
}
