// The flow on a node's output, from what its component says that it provides.

import { ascending } from '../../../model/order.ts';
import type { MergedSide, Provision } from '../../../model/provision.ts';
import type { Column } from '../../../model/values/column.ts';
import { afterSort } from './after-route.ts';
import { eitherPlacing, project, SEQUENTIAL, toOrder, type Flow } from './flow.ts';

export function provide(
  provision: Provision,
  node: string,
  columns: readonly Column[],
  flowOf: (link: string) => Flow,
): Flow {
  const inKeyOrder = (flow: Flow, keys: readonly string[]) => afterSort(flow, toOrder(ascending(keys), columns));
  switch (provision.kind) {
    case 'read':
      return { ...SEQUENTIAL, order: toOrder(provision.order ?? [], columns) };
    case 'kept':
      return provision.copies ? project(flowOf(provision.link), provision.copies, node) : flowOf(provision.link);
    case 'sorted': {
      const order = toOrder(provision.keys, columns);
      return afterSort(flowOf(provision.link), order, { node, order });
    }
    case 'grouped':
      return inKeyOrder(
        project(
          flowOf(provision.link),
          provision.keys.map((key) => [key, key]),
          node,
        ),
        provision.keys,
      );
    case 'merged':
      return inKeyOrder(merged(provision.sides, node, flowOf), provision.keys);
    case 'united': {
      const flows = provision.links.map(flowOf);
      const placed = flows.reduce((all, flow) => ({ ...all, ...eitherPlacing(all, flow, node) }));
      const order = toOrder(provision.order ?? [], columns);
      if (order.length > 0) return afterSort(placed, order, { node, order });
      return {
        ...placed,
        order: [],
        sortedBy: undefined,
        orderLostOn: flows.find((flow) => flow.orderLostOn)?.orderLostOn,
      };
    }
  }
}

function merged(sides: readonly MergedSide[], node: string, flowOf: (link: string) => Flow): Flow {
  const flows = sides.map((side) => project(flowOf(side.link), side.copies, node));
  const holding = flows.filter(({ spread }, at) => sides[at]?.isInEveryRow && spread !== 'copies');
  const [main] = holding;
  if (main === undefined) return flows.reduce((all, flow) => ({ ...SEQUENTIAL, ...eitherPlacing(all, flow, node) }));
  return (
    holding.find(({ spread }) => spread === 'one') ?? {
      ...main,
      keyed: distinct(holding.flatMap(({ keyed }) => keyed)),
    }
  );
}

function distinct<Item>(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}
