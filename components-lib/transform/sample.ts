import { z } from 'zod';
import { columnOf } from '../../model/setting-schemas.ts';
import { counted } from '../../model/values/counted.ts';
import { refuseRepeats } from '../column-checks.ts';
import { defineComponent, IN, OUT } from '../component.ts';
import { seed, wholeNumber } from '../settings/written-settings.ts';
import { choosing, REST } from './choosing.ts';

const settings = z.strictObject({
  percent: z.number().min(0).max(100).optional().meta({
    title: 'Percent',
    description: "Each row's chance to pass. Give one of `percent`, `count` and `every`.",
  }),
  count: wholeNumber(0)
    .optional()
    .meta({ title: 'Count', description: 'Exactly so many rows, or all if there are fewer.' }),
  every: wholeNumber(1).optional().meta({ title: 'Every', description: '10 passes rows 10, 20, 30 and so on.' }),
  keys: z
    .array(columnOf('in'))
    .default([])
    .meta({
      title: 'Keys',
      description: 'With `percent`: rows that have one key pass together, in every flow with this seed.',
      when: { percent: 'set' },
    }),
  seed: seed.meta({ when: { every: 'unset' } }),
});

function describe({ percent = 0, count, every, keys }: z.infer<typeof settings>): string {
  if (count !== undefined) return `${counted(count, 'row')} at random`;
  return every === undefined ? `${percent}% of ${keys.join(', ') || 'rows'}` : `1 row in ${every}`;
}

export const sample = defineComponent({
  name: 'sample',
  title: 'Sample',
  family: 'transform',
  description: 'Passes a random share of its rows, a number of them, or every nth. The others go to its rest port.',
  aliases: ['tReservoirSampling', 'Sample', 'Tablesample'],
  icon: 'pipette',
  settings,
  initial: { percent: 10 },
  inputs: [IN],
  outputs: [OUT, REST],
  summary: describe,

  resolve(given, surroundings) {
    const { percent, count, every, keys, seed: chosenSeed } = given;
    const [first, second] = (['percent', 'count', 'every'] as const).filter((key) => given[key] !== undefined);
    if (first === undefined) surroundings.fault([], 'needs one of `percent`, `count` and `every`.');
    else if (second) surroundings.fault([second], `cannot stand beside \`${first}\`. Remove one of them.`);
    else if (keys.length > 0 && first !== 'percent') surroundings.fault(['keys'], 'works only with `percent`.');
    refuseRepeats(surroundings, keys, (at) => ['keys', at]);

    const comment = `pass ${describe(given)}`;
    if (every !== undefined) return choosing(surroundings, { way: 'everyNth', comment, numbers: { every } });
    const numbers = { percent, count, seed: chosenSeed };
    if (keys.length > 0) return choosing(surroundings, { way: 'shareOfKeys', comment, numbers, keys });
    return choosing(surroundings, { way: count === undefined ? 'shareOfRows' : 'someRows', comment, numbers });
  },
});
