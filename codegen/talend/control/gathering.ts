// Rows that cross the border of a loop: those that start its passes, and those that are kept until it has ended.

import type { Conversion } from '../conversion.ts';
import { addLink, addNode, nodesOf } from '../draft.ts';
import { carriesRows, isLookup } from '../item/process.ts';
import { loosePort } from '../loose-ends.ts';
import { passLinkOf } from './offers.ts';
import { isRepeated } from './overlap.ts';
import { READERS } from './parts.ts';
import { planOf } from './plan.ts';

/**
 * Rows that leave a loop for a tUnite are kept until it has ended. Those for a lookup too, but Talend empties a lookup
 * at each pass, so only the last counts.
 */
export function gatherFlows({ source, flows, draft }: Conversion): void {
  for (const flow of flows.filter(({ connection }) => planOf(source).parts.gathers(connection))) {
    const { name, connection } = flow;
    const link = draft.links.get(name);
    if (link?.from === undefined || link.to === undefined) continue;
    const keep = addNode(
      draft,
      `${name}_keep`,
      { component: 'keep-rows', ...(!isLookup(connection) && { append: true }) },
      connection.source,
    );
    const kept = addNode(draft, `${name}_kept`, keptRows(source, keep, connection.target), connection.target);
    addLink(draft, passLinkOf(flow), { from: link.from, to: keep });
    draft.links.set(name, { ...link, from: kept });
  }
}

/** An iterate link straight from a reader has a pass for each of its rows. */
export function repeatForRows({ source, draft }: Conversion): void {
  const { parts } = planOf(source);
  for (const { name, component } of source.nodes) {
    const links = parts.outOf(name);
    const isBare = links.some(({ connector }) => connector === 'ITERATE') && !links.some(carriesRows);
    const [from, other] =
      isBare && READERS.test(component) ? nodesOf(draft, name).flatMap((node) => loosePort(draft, node) ?? []) : [];
    if (from === undefined || other !== undefined) continue;
    addLink(draft, `${name}_rows`, {
      from,
      to: addNode(draft, `${name}_each`, { component: 'for-each', values: [] }, name),
    });
  }
}

/** Where an outer loop comes round again, the gathering starts afresh. */
export function keptRows(source: Conversion['source'], from: string, reader: string) {
  const part = planOf(source).parts.of(reader);
  return { component: 'kept-rows', from, ...(isRepeated(source, ...part.map(({ name }) => name)) && { clear: true }) };
}
