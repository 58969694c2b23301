// Whether what a flow provides is what a node requires.

import type { SortKey } from '../../../model/order.ts';
import type { Pairs, PairSide } from '../../../model/requirement.ts';
import { toSortKey, type Flow, type Keyed, type OrderKey } from './flow.ts';

export function keepsGroups({ spread, keyed }: Flow, groupKeys: readonly string[]): boolean {
  return (
    spread === 'one' || keyed.some(({ keys }) => keys.every((names) => names.some((name) => groupKeys.includes(name))))
  );
}

/** `copies` means that copies would be emitted once per partition. */
export function pairVerdict({ sides: [first, second] }: Pairs, a: Flow, b: Flow): 'meet' | 'apart' | 'copies' {
  if (a.spread === 'copies' || b.spread === 'copies') {
    return a.spread !== b.spread && (a.spread === 'copies' ? first : second).mayBeEntire ? 'meet' : 'copies';
  }
  const lieAlike = (one: Keyed, other: Keyed) =>
    one.method !== 'range' &&
    one.method === other.method &&
    one.keys.length === other.keys.length &&
    one.keys.every((names, at) => partnerKeys(first, second, names).some((key) => other.keys[at]?.includes(key)));
  const meet =
    (a.spread === 'one' && b.spread === 'one') || a.keyed.some((one) => b.keyed.some((other) => lieAlike(one, other)));
  return meet ? 'meet' : 'apart';
}

/** The other side's key columns that are paired with any of these. */
export function partnerKeys(own: PairSide, other: PairSide, names: readonly string[]): string[] {
  return own.keys.flatMap((key, at) => (key !== null && names.includes(key) ? (other.keys[at] ?? []) : []));
}

/** Whether these keys, in this order and direction, lead the flow's order. */
export function isSortedOn({ order }: Flow, wanted: readonly OrderKey[]): boolean {
  const settled = new Set<string>();
  let next = 0;
  return wanted.every(({ names: [name = ''], descending, nullsLast }) => {
    if (settled.has(name)) return true;
    const key = order[next++];
    for (const alias of key?.names ?? []) settled.add(alias);
    return settled.has(name) && key?.descending === descending && key.nullsLast === nullsLast;
  });
}

/** The group keys as they lead the flow's order, in whatever order and direction. Undefined if they do not. */
export function leadingGroupOrder({ order }: Flow, groupKeys: readonly string[]): SortKey[] | undefined {
  const leading: SortKey[] = [];
  for (const key of order) {
    const matched = groupKeys.filter((name) => key.names.includes(name));
    if (matched.length === 0) break;
    leading.push(...matched.map((name) => toSortKey(key, name)));
  }
  return leading.length === groupKeys.length ? leading : undefined;
}
