// A map with lookups, variables and several outputs, which most of these converters end in.

import type { MapLookup, MapOutput, MapSettings } from '../../../../components-lib/transform/map/map-settings.ts';
import { namesOf } from '../../../../model/column-types.ts';
import type { Flow } from '../../conversion.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { plainCopies } from '../reshape.ts';
import type { Feed } from './feed.ts';

export interface Lookup extends Omit<MapLookup, 'link'> {
  readonly feed: Feed;
}

/** Its name is that of its flow. Without one, it is there only to take rows from an output that catches the rest. */
export interface Output extends Omit<MapOutput, 'name'> {
  readonly flow: Flow | undefined;
}

export interface MapPlan extends Partial<Omit<MapSettings, 'lookups' | 'outputs'>> {
  readonly lookups?: readonly Lookup[];
  readonly outputs: readonly Output[];
}

export function addMap(step: Step, main: Feed, { filter, lookups = [], vars = [], outputs, ...rest }: MapPlan): void {
  const given =
    outputs.length > 0 ? outputs : [{ flow: undefined, columns: plainCopies(main.name, namesOf(main.columns)) }];
  const spare = outputs.some(({ flow }) => flow?.name === 'out') ? 'other' : 'out';
  const named = given.map(({ flow, columns, ...settings }, at) => ({
    name: flow?.name ?? spare,
    ...settings,
    sharesPort: given.findIndex((other) => other.flow === flow) < at || undefined,
    columns,
  }));
  const empty = named.find(({ columns }) => columns.length === 0);
  if (empty) throw new Unconvertible(`Its output \`${empty.name}\` has no columns. Give it a schema.`);
  const map = step.add(
    withoutUndefined({
      component: 'map',
      filter,
      lookups:
        lookups.length > 0
          ? lookups.map(({ feed, ...how }) => withoutUndefined({ link: feed.name, ...how }))
          : undefined,
      vars: vars.length > 0 ? vars.map(withoutUndefined) : undefined,
      outputs: named.map(withoutUndefined),
      ...rest,
    }),
  );
  main.end(map.node);
  for (const { feed } of lookups) feed.end(`${map.node}.lookup`);
  for (const { flow } of outputs) if (flow) map.port(flow.name).give([flow]);
}

function withoutUndefined<Settings extends object>(settings: Settings): Settings {
  const copy = { ...settings };
  for (const [key, value] of Object.entries(copy)) if (value === undefined) Reflect.deleteProperty(copy, key);
  return copy;
}
