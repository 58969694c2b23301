import { keyOf } from '../../rows/key-encoding.ts';
import { orderCheck } from '../../rows/order-check.ts';
import type { Position } from '../../rows/position.ts';
import type { Subjob } from '../../run/subjob.ts';
import type { Aggregate, AggregateSettings } from './groups.ts';
import { oneAtATime } from './one-at-a-time.ts';

/** Takes each run of equal keys for a group, however the runs are ordered, and gives them as they come. */
export function adjacentAggregate<In, Out>(subjob: Subjob, settings: AggregateSettings<In, Out>): Aggregate<In> {
  const { input, groupBy, onGroup } = settings;
  const key = keyOf<In>(input, groupBy);
  const startsGroup = orderCheck<In>(input, groupBy);
  const groups = oneAtATime(settings, subjob.spillSpace);
  let first: { row: In; position: Position } | undefined;

  function endGroup(): void {
    if (first === undefined) return;
    const { position } = subjob;
    subjob.position = first.position;
    onGroup(groups.row(0, key.values(first.row)));
    subjob.position = position;
  }

  return {
    add(row) {
      if (startsGroup(row)) {
        endGroup();
        groups.start(0);
        first = { row, position: subjob.position };
      }
      groups.add(0, row);
    },
    finish(stage) {
      endGroup();
      return stage.pause();
    },
  };
}
