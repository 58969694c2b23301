import { orderCheck } from '../../rows/order-check.ts';
import type { Subjob } from '../../run/subjob.ts';
import type { Aggregate, AggregateSettings } from './groups.ts';
import { oneAtATime } from './one-at-a-time.ts';

/** Takes each run of equal keys for a group, however the runs are ordered, and gives them as they come. */
export function adjacentAggregate<In, Out>(subjob: Subjob, settings: AggregateSettings<In, Out>): Aggregate<In> {
  const { input, groupBy, onGroup } = settings;
  const groups = oneAtATime(subjob, settings, orderCheck<In>(input, groupBy), (group, _firstRow, position) => {
    subjob.position = position;
    onGroup(group);
  });
  return {
    add: groups.add,
    finish(stage) {
      groups.end();
      return stage.pause();
    },
  };
}
