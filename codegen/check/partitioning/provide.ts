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
      return {
        ...placed,
        order: [],
        sortedBy: undefined,
        orderLostOn: flows.find((flow) => flow.orderLostOn)?.orderLostOn,
      };
    }
  }
}

function merged(
  [first, second]: readonly [MergedSide, MergedSide],
  node: string,
  flowOf: (link: string) => Flow,
): Flow {
  const projected = (side: MergedSide) => ({ side, flow: project(flowOf(side.link), side.copies, node) });
  const [a, b] = [projected(first), projected(second)];
  const holding = [a, b]
    .filter(({ side, flow }) => side.isInEveryRow && flow.spread !== 'copies')
    .map(({ flow }) => flow);
  const [main] = holding;
  if (main === undefined) return { ...SEQUENTIAL, ...eitherPlacing(a.flow, b.flow, node) };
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
