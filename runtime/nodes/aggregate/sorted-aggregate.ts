import { keyOf } from '../../rows/key-encoding.ts';
import type { Subjob } from '../../run/subjob.ts';
import { Sorter } from '../../sort/sorter.ts';
import { groupStarts, type SortedGroups } from '../sorted-groups.ts';
import type { Aggregate, AggregateSettings } from './groups.ts';
import { oneAtATime } from './one-at-a-time.ts';

/** Takes each run of equal keys for a group, and gives them in `groupBy` order. */
export function sortedAggregate<In, Out>(
  subjob: Subjob,
  settings: AggregateSettings<In, Out> & SortedGroups,
): Aggregate<In> {
  const { input, output, groupBy, order, onGroup } = settings;
  const sortKey = keyOf<In>(input, order);
  const comesInOrder = order.every(
    (one, at) => one.column === groupBy[at] && one.order !== 'desc' && one.nulls !== 'last',
  );
  const resorted = comesInOrder
    ? undefined
    : new Sorter(subjob, { columns: output, keys: groupBy.map((column) => ({ column })) });
  const groups = oneAtATime(subjob, settings, groupStarts<In>(settings, input), (group, firstRow) => {
    if (subjob.needsPositions) subjob.position = sortKey.encode(firstRow);
    (resorted?.add ?? onGroup)(group);
  });
  return {
    add: groups.add,
    async finish(stage) {
      groups.end();
      await resorted?.each(stage, onGroup);
    },
  };
}
