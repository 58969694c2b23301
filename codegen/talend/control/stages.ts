// The subjobs of ours that stand for one part of a Talend job.

import { parseEndpoint } from '../../../model/job.ts';
import type { Conversion } from '../conversion.ts';
import { addLink, addNode, mentions, nodesOf, type Draft, type Hoisted } from '../draft.ts';
import { carriesRows } from '../item/process.ts';
import { loosePort } from '../loose-ends.ts';
import { passLinkOf } from './offers.ts';
import { isRepeated } from './overlap.ts';
import { isLookup, READERS } from './parts.ts';
import { planOf } from './plan.ts';

/** Linked nodes, in the order in which they were added. */
export type Stage = readonly [first: string, ...others: string[]];

/** In the order of their first nodes, except that one waits for those that trigger it. */
export function stagesOf(draft: Draft, origins: readonly string[]): Stage[] {
  const names = origins.flatMap((origin) =>
    [...draft.nodes].filter(([, drafted]) => drafted.origin === origin).map(([name]) => name),
  );
  const links = [...draft.links.values()].flatMap(({ from, to }) =>
    from && to ? [[parseEndpoint(from).node, parseEndpoint(to).node] as const] : [],
  );
  const stages: Stage[] = [];
  for (const name of names) {
    if (stages.some((stage) => stage.includes(name))) continue;
    const reached = new Set([name]);
    for (const node of reached)
      for (const [from, to] of links) if (from === node || to === node) reached.add(from).add(to);
    stages.push([name, ...names.filter((other) => other !== name && reached.has(other))]);
  }
  const ordered = new Set<Stage>();
  const entered = new Set<Stage>();
  function add(stage: Stage): void {
    if (entered.has(stage)) return;
    entered.add(stage);
    const leads = draft.triggers.filter(({ to }) => stage.includes(to));
    for (const other of stages) if (leads.some(({ from }) => other.includes(from))) add(other);
    ordered.add(stage);
  }
  stages.forEach(add);
  return [...ordered];
}

/** The values of one node cannot read each other, so one that reads an earlier one starts another node. */
export function hoistingStages(draft: Draft, origins: readonly string[]): Stage[] {
  const wanted = new Map<string, Hoisted>();
  for (const one of draft.hoisted)
    if (origins.includes(one.origin) && !wanted.has(one.variable)) wanted.set(one.variable, one);
  const batches: [Hoisted, ...Hoisted[]][] = [];
  for (const one of wanted.values()) {
    const batch = batches.at(-1);
    if (batch?.every(({ variable }) => !mentions(one.code, variable))) batch.push(one);
    else batches.push([one]);
  }
  return batches.map((batch) => {
    const [{ origin }] = batch;
    const values = batch.map(({ variable, code }) => ({ variable, value: code }));
    return [addNode(draft, `${origin}_values`, { component: 'set-variables', values }, origin)];
  });
}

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
