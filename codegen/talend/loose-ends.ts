// The last pass: removes what turned out to be needless, and ends the flows that Talend lets end anywhere.

import { COMPONENTS } from '../../components-lib/index.ts';
import { parseEndpoint, settingsOf, type JobNode } from '../../model/job.ts';
import { removeStandIns, STAND_IN } from './control/stand-ins.ts';
import { removeUnreadFlags } from './control/unread-flags.ts';
import type { Conversion } from './conversion.ts';
import { addLink, addNode, type Draft } from './draft.ts';

/** Takes rows and does nothing, so that what comes before it still runs, and can still fail. */
export const DEAD_END: JobNode = { component: 'run-code', code: '// The rows end here.' };

export function tidyLooseEnds({ draft }: Conversion): void {
  for (const [name, { from, to }] of draft.links) if (from === undefined || to === undefined) draft.links.delete(name);
  if (draft.nodes.size === 0) addNode(draft, 'nothing', STAND_IN, '');
  removeUnreadFlags(draft);
  removeStandIns(draft);
  removeEmptyPhases(draft);
  for (const [name, { origin }] of [...draft.nodes]) {
    const port = loosePort(draft, name);
    if (port !== undefined)
      addLink(draft, `${name}_rows`, { from: port, to: addNode(draft, `${name}_end`, DEAD_END, origin) });
  }
}

/** An output that must have a link, and has none. */
export function loosePort({ nodes, links }: Draft, name: string): string | undefined {
  const node = nodes.get(name)?.node;
  const linked = [...links.values()]
    .flatMap(({ from }) => (from === undefined ? [] : [parseEndpoint(from)]))
    .filter((end) => end.node === name);
  if (node === undefined) return undefined;
  if (node.component === 'run-code')
    return linked.length === 0 && /\bemit\(/.test([node.start, node.code, node.end].join()) ? name : undefined;
  const ports = COMPONENTS.find(({ outline }) => outline.name === node.component)?.outputsOf(settingsOf(node)) ?? [];
  const needed = linked.length === 0 ? ports.find(({ optional }) => !optional) : undefined;
  return needed && (needed === ports[0] ? name : `${name}.${needed.name}`);
}

function removeEmptyPhases({ nodes, triggers }: Draft): void {
  for (const [name, { node }] of nodes) {
    const isEmpty = /^(before|after)-job$/.test(node.component) && !triggers.some(({ from }) => from === name);
    if (isEmpty && nodes.size > 1) nodes.delete(name);
  }
}
