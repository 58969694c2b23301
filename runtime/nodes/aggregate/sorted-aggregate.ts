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
  const [key, sortKey] = [keyOf<In>(input, groupBy), keyOf<In>(input, order)];
  const startsGroup = groupStarts<In>(settings, input);
  const groups = oneAtATime(settings, subjob.spillSpace);
  const comesInOrder = order.every(
    (one, at) => one.column === groupBy[at] && one.order !== 'desc' && one.nulls !== 'last',
  );
  const resorted = comesInOrder
    ? undefined
    : new Sorter(subjob, { columns: output, keys: groupBy.map((column) => ({ column })) });
  /** Of the current group. */
  let firstRow: In | undefined;

  function endGroup(): void {
    if (firstRow === undefined) return;
    const { position } = subjob;
    if (subjob.needsPositions) subjob.position = sortKey.encode(firstRow);
    (resorted?.add ?? onGroup)(groups.row(0, key.values(firstRow)));
    subjob.position = position;
  }

  return {
    add(row) {
      if (startsGroup(row)) {
        endGroup();
        groups.start(0);
        firstRow = row;
      }
      groups.add(0, row);
    },
    async finish(stage) {
      endGroup();
      await resorted?.each(stage, onGroup);
    },
  };
}
