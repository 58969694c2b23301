import type { ColumnType, Value } from '../../../model/values/column.ts';
import type { SpillSpace } from '../../flow/spill-space.ts';
import { partWriter, type PartWriter } from '../../rows/key-bytes.ts';
import { keyOf } from '../../rows/key-encoding.ts';
import type { Subjob } from '../../run/subjob.ts';
import { Sorter } from '../../sort/sorter.ts';
import { SeenKeys } from '../seen-keys.ts';
import { groupStarts, type SortedGroups } from '../sorted-groups.ts';
import { Count } from './accumulators.ts';
import { Groups, type Aggregate, type AggregateSettings } from './groups.ts';
import { List } from './list.ts';
import { Median } from './median.ts';

/** Takes each run of equal keys for a group, and gives them in `groupBy` order. */
export function sortedAggregate<In, Out>(
  subjob: Subjob,
  settings: AggregateSettings<In, Out> & SortedGroups,
): Aggregate<In> {
  const { input, output, groupBy, order, onGroup } = settings;
  const [key, sortKey] = [keyOf<In>(input, groupBy), keyOf<In>(input, order)];
  const startsGroup = groupStarts<In>(settings, input);
  const groups = new Groups(settings, { place: () => 0, extraBytes: 0 }, ({ function: fn, type, separator }) =>
    fn === 'list' ? new List(type, separator) : new (fn === 'median' ? Median : DistinctCount)(type, subjob.spillSpace),
  );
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

/** For one group at a time, whose result is asked for once. */
class DistinctCount extends Count {
  private readonly seen: SeenKeys;
  private readonly write: PartWriter;

  constructor({ kind }: ColumnType, space: SpillSpace) {
    super();
    this.seen = new SeenKeys(space, 'first');
    this.write = partWriter(kind);
  }

  override add(_group: number, value?: Value): void {
    this.write(this.seen.key, value ?? null);
    this.seen.see(0);
  }

  override result(): number {
    return this.seen.takeCount();
  }
}
