import { ArrowDownNarrowWide, Merge } from 'lucide-react';
import { describeOrder } from '../../model/order.ts';
import type { LinkPlacing } from '../../model/outline.ts';
import { describeRoute, type Collector, type Partitioner } from '../../model/route.ts';
import { COLLECTOR_LOOKS, PARTITIONER_LOOKS } from '../controls/method-looks.ts';

/** What the user set is spelt out. What auto inserted is only a dim icon, and nothing where no row moves. */
export function LinkMarks({ placing: { route, sort } }: { placing: LinkPlacing }) {
  const moves = route.kind !== 'direct' && !(route.inserted && route.method === 'same');
  if (!moves && sort === undefined) return null;
  return (
    <span className="link-marks">
      {moves && <RouteMark route={route} />}
      {sort && (
        <span {...markProps(`sort on ${describeOrder(sort.keys)}`, sort.inserted)}>
          <ArrowDownNarrowWide />
        </span>
      )}
    </span>
  );
}

function RouteMark({ route }: { route: Partitioner | Collector }) {
  const look = route.kind === 'partition' ? PARTITIONER_LOOKS[route.method] : COLLECTOR_LOOKS[route.method];
  const Icon = route.kind === 'partition' ? look.icon : Merge;
  return (
    <span {...markProps(describeRoute(route), route.inserted)}>
      <Icon />
      {!route.inserted && look.title.toLowerCase()}
    </span>
  );
}

function markProps(words: string, isInserted: boolean) {
  const title = isInserted ? `${words} (auto)` : words;
  return { role: 'img', title, 'aria-label': title, 'data-inserted': isInserted };
}
