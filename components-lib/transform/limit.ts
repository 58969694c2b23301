import { z } from 'zod';
import { counted } from '../../model/values/counted.ts';
import { defineComponent, IN, OUT } from '../component.ts';
import { wholeNumber } from '../settings/written-settings.ts';
import { choosing, REST } from './choosing.ts';

const settings = z.strictObject({
  count: wholeNumber(0).optional().meta({
    title: 'Rows',
    description: 'The most that pass: a number, or `${variable}`. Without it, all after the offset.',
  }),
  offset: wholeNumber(0).default(0).meta({ title: 'Offset', description: 'How many rows are skipped first.' }),
  from: z
    .enum(['start', 'end'])
    .default('start')
    .meta({ title: 'Count from', description: 'end gives the last rows, in their order.' }),
});

function describe({ count, offset, from }: z.infer<typeof settings>): string {
  const side = from === 'start' ? 'first' : 'last';
  if (count === undefined) return `all but the ${side} ${counted(offset, 'row')}`;
  if (offset === 0) return `${side} ${counted(count, 'row')}`;
  return `${counted(count, 'row')} ${from === 'start' ? 'after' : 'before'} the ${side} ${offset.toLocaleString('en')}`;
}

export const limit = defineComponent({
  name: 'limit',
  title: 'Limit',
  family: 'transform',
  description: 'Passes the first or the last rows, after skipping some. The others go to its rest port.',
  aliases: ['tSampleRow', 'Head', 'Tail', 'Top', 'Offset'],
  icon: 'scissors',
  settings,
  initial: { count: 10 },
  inputs: [IN],
  outputs: [OUT, REST],
  summary: describe,

  resolve(given, surroundings) {
    const { count, offset, from } = given;
    if (count === undefined && offset === 0) surroundings.fault(['count'], 'is missing. Give it, or an `offset`.');
    return choosing(surroundings, {
      way: from === 'start' ? 'firstRows' : 'lastRows',
      comment: `pass ${describe(given)}`,
      numbers: { offset: offset || undefined, count },
    });
  },
});
