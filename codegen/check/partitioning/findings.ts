// Compares what a node requires with what its links give. A finding is plain data; its words and fixes come later.

import type { SortKey } from '../../../model/order.ts';
import type { Provision } from '../../../model/provision.ts';
import type { Pairs, Requirement } from '../../../model/requirement.ts';
import { typeOf, type Column } from '../../../model/values/column.ts';
import type { Crossing } from './crossing.ts';
import { toOrder } from './flow.ts';
import { inletNamed } from './inlet.ts';
import { isSortedOn, keepsGroups, pairVerdict } from './satisfies.ts';

export interface PairedLinks {
  readonly pairs: Pairs;
  readonly links: readonly [Crossing, Crossing];
}

/** `on` is the link that it is about. */
export type Finding = { readonly node: string } & (
  | { readonly code: 'partition-mismatch'; readonly on: Crossing; readonly paired: PairedLinks }
  | { readonly code: 'split-groups'; readonly on: Crossing; readonly keys: readonly string[] }
  | {
      readonly code: 'entire-duplicates';
      readonly on: Crossing;
      readonly by: 'route' | 'groups' | 'pairs' | 'united';
      readonly paired?: PairedLinks;
      readonly keys?: readonly string[];
    }
  | {
      readonly code: 'unsorted-input';
      readonly on: Crossing;
      readonly by: 'node' | 'collector';
      readonly keys: readonly SortKey[];
    }
  /** With no `because`, it is a sort node's order that a writer does not get. */
  | { readonly code: 'order-lost'; readonly on: Crossing; readonly because?: string }
  | { readonly code: 'redundant-sort'; readonly on: Crossing; readonly by: 'node' | 'link' }
  | { readonly code: 'redundant-repartition' | 'idle-partitions'; readonly on: Crossing }
  | { readonly code: 'collation'; readonly on?: undefined; readonly column: string }
);

export function linkFindings(node: string, on: Crossing): Finding[] {
  const { route, flow, routed, sort, neededOrder, columns } = on;
  const findings: Finding[] = [];
  const moves = route.kind === 'collect' || (route.kind === 'partition' && route.method !== 'same');
  if (flow.spread === 'copies' && moves) findings.push({ code: 'entire-duplicates', node, on, by: 'route' });
  if (route.kind === 'collect' && route.method === 'sort-merge' && !isSortedOn(flow, toOrder(route.keys, columns))) {
    findings.push({ code: 'unsorted-input', node, on, by: 'collector', keys: route.keys });
  }
  if (neededOrder?.isGiven === false)
    findings.push({ code: 'unsorted-input', node, on, by: 'node', keys: neededOrder.keys });

  if (findings.length === 0 && sort?.inserted === false && isSortedOn(routed, toOrder(sort.keys, columns))) {
    findings.push({ code: 'redundant-sort', node, on, by: 'link' });
  }
  if (route.kind !== 'partition' || route.inserted) return findings;
  if (route.method === 'same' && on.fromSequential) findings.push({ code: 'idle-partitions', node, on });
  const isPlacedSo = flow.keyed.some(
    ({ method, keys }) =>
      method !== 'range' &&
      method === route.method &&
      keys.length === route.keys.length &&
      route.keys.every((key, at) => keys[at]?.includes(key)),
  );
  if (isPlacedSo) findings.push({ code: 'redundant-repartition', node, on });
  return findings;
}

export function requirementFindings(node: string, requirement: Requirement, crossings: readonly Crossing[]): Finding[] {
  const named = (link: string) => inletNamed(crossings, link);
  const isCopies = ({ arriving }: Crossing) => arriving.spread === 'copies';
  switch (requirement.kind) {
    case 'groups': {
      const [on, { keys }] = [named(requirement.link), requirement];
      if (isCopies(on)) return [{ code: 'entire-duplicates', node, on, by: 'groups', keys }];
      return keepsGroups(on.arriving, keys) ? [] : [{ code: 'split-groups', node, on, keys }];
    }
    case 'pairs': {
      const [a, b] = [named(requirement.sides[0].link), named(requirement.sides[1].link)];
      const paired: PairedLinks = { pairs: requirement, links: [a, b] };
      const verdict = pairVerdict(requirement, a.arriving, b.arriving);
      if (verdict === 'copies')
        return [{ code: 'entire-duplicates', node, on: isCopies(a) ? a : b, by: 'pairs', paired }];
      // Where one link is paired with several, only the second tells the findings apart.
      const on = requirement.by === 'lookup' || crossings.length > 2 ? b : a;
      return verdict === 'meet' ? [] : [{ code: 'partition-mismatch', node, on, paired }];
    }
    // An order that is not given is a finding of its link.
    case 'sorted':
      return [];
    case 'united': {
      const links = requirement.links.map(named);
      return links.every(isCopies)
        ? []
        : links.filter(isCopies).map((on) => ({ code: 'entire-duplicates', node, on, by: 'united' }));
    }
    case 'arrival-order': {
      const on = named(requirement.link);
      return on.arriving.orderLostOn === undefined
        ? []
        : [{ code: 'order-lost', node, on, because: requirement.because }];
    }
    case 'written-order': {
      const on = named(requirement.link);
      return on.arriving.orderLostOn === undefined || on.arriving.sortedBy === undefined
        ? []
        : [{ code: 'order-lost', node, on }];
    }
  }
}

export function provisionFindings(
  node: string,
  provision: Provision,
  columns: readonly Column[],
  crossings: readonly Crossing[],
): Finding[] {
  if (provision.kind === 'sorted') {
    const on = inletNamed(crossings, provision.link);
    return isSortedOn(on.arriving, toOrder(provision.keys, columns))
      ? [{ code: 'redundant-sort', node, on, by: 'node' }]
      : [];
  }
  if (provision.kind !== 'read' || !provision.collated) return [];
  const text = columns.find(
    (column) => typeOf(column).kind === 'string' && provision.order?.some((key) => key.column === column.name),
  );
  return text ? [{ code: 'collation', node, column: text.name }] : [];
}
