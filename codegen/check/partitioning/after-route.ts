// What a route and a sort do to a flow.

import { isKeyed, type Collector, type Partitioner, type Route } from '../../../model/route.ts';
import { toOrder, type Flow } from './flow.ts';
import type { Inlet } from './inlet.ts';
import { isSortedOn } from './satisfies.ts';

export function afterRoute(inlet: Inlet, route: Route): Flow {
  if (route.kind === 'direct') return inlet.flow;
  return route.kind === 'partition' ? afterPartitioner(inlet, route) : afterCollector(inlet, route);
}

/** A sort breaks ties by the one-partition order, and so brings that back too. */
export function afterSort(flow: Flow, order: Flow['order'], sortedBy?: Flow['sortedBy']): Flow {
  return { ...flow, order, orderLostOn: undefined, sortedBy };
}

/** A sort node's order outlives a link's sort that agrees with it. */
export function afterLinkSort(flow: Flow, order: Flow['order']): Flow {
  const earlier = flow.sortedBy?.order ?? [];
  const agrees = earlier.length > 0 && isSortedOn({ ...flow, order: earlier }, order.slice(0, earlier.length));
  return afterSort(flow, order, agrees ? flow.sortedBy : undefined);
}

function afterPartitioner({ name, flow, fromSequential }: Inlet, route: Partitioner): Flow {
  const { method, keys, inserted } = route;
  const placedBy = { link: name, route };
  if (method === 'same') return fromSequential ? { ...flow, placedBy, keysLostAt: undefined } : flow;
  return {
    ...(inserted || flow.spread === 'one' ? flow : withoutOrder(flow, name)),
    spread: method === 'entire' ? 'copies' : method === 'gather' ? 'one' : 'many',
    keyed: isKeyed(method) ? [{ method, keys: keys.map((key) => [key]) }] : [],
    placedBy,
    keysLostAt: undefined,
  };
}

function afterCollector({ name, flow, columns }: Inlet, { method, keys }: Collector): Flow {
  const collected: Flow = {
    spread: 'one',
    keyed: [],
    order: flow.order,
    orderLostOn: flow.orderLostOn,
    sortedBy: flow.sortedBy,
  };
  if (method === 'auto') return { ...collected, orderLostOn: undefined };
  if (method === 'sort-merge') {
    // It verifies its input, so if the job gets past it, the rows are in this order.
    const order = toOrder(keys, columns);
    return isSortedOn(flow, order) ? collected : { ...collected, order };
  }
  const keepsOrder = flow.spread === 'one' || (method === 'ordered' && isSortedOnItsRanges(flow));
  return keepsOrder ? collected : withoutOrder(collected, name);
}

function isSortedOnItsRanges(flow: Flow): boolean {
  const ascendingOn = (names: readonly string[], at: number) => {
    const key = flow.order[at];
    return key !== undefined && !key.descending && !key.nullsLast && key.names.some((name) => names.includes(name));
  };
  return flow.keyed.some(({ method, keys }) => method === 'range' && keys.every(ascendingOn));
}

function withoutOrder(flow: Flow, link: string): Flow {
  return { ...flow, order: [], orderLostOn: flow.orderLostOn ?? link };
}
