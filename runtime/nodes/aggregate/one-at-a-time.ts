import type { ColumnType, Value } from '../../../model/values/column.ts';
import type { SpillSpace } from '../../flow/spill-space.ts';
import { partWriter, type PartWriter } from '../../rows/key-bytes.ts';
import { SeenKeys } from '../seen-keys.ts';
import { Count } from './accumulators.ts';
import { Groups, type AggregateSettings } from './groups.ts';
import { List } from './list.ts';
import { Median } from './median.ts';

/** For an input in which one group ends before the next begins. Each has the number 0. */
export function oneAtATime<In, Out>(settings: AggregateSettings<In, Out>, space: SpillSpace): Groups<In, Out> {
  return new Groups(settings, { place: () => 0, extraBytes: 0 }, ({ function: fn, type, ...list }) =>
    fn === 'list' ? new List(type, list) : new (fn === 'median' ? Median : DistinctCount)(type, space),
  );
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

  addNull(group: number): void {
    this.add(group, null);
  }

  override result(): number {
    return this.seen.takeCount();
  }
}
