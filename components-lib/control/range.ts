import { z } from 'zod';
import { derived } from '../../model/column-types.ts';
import { expression, newColumnName } from '../../model/setting-schemas.ts';
import { call, object, settingsObject } from '../code.ts';
import { defineComponent, OUT } from '../component.ts';
import { compileValues } from './control-node.ts';

const settings = z.strictObject({
  column: newColumnName.meta({ title: 'Column', description: 'The name of its one column.' }),
  unit: z.enum(['number', 'day', 'week', 'month', 'year']).optional().meta({
    title: 'Unit',
    description: 'Whole numbers, or dates that are this far apart.',
    default: 'number',
  }),
  from: expression.meta({ title: 'From', description: "The first value: 1, '2024-01-01' or context.since" }),
  to: expression.meta({ title: 'To', description: 'The last value, if a step lands on it.' }),
  step: z
    .int()
    .refine((step) => step !== 0, 'cannot be 0')
    .optional()
    .meta({ title: 'Step', description: 'In units. A negative step counts down.', default: 1 }),
});

export const range = defineComponent({
  name: 'range',
  title: 'Range',
  family: 'read',
  description: 'Gives a row for each whole number or date between two ends, as for a loop or a calendar.',
  aliases: ['tLoop', 'generate_series', 'Calendar'],
  icon: 'calendar-range',
  settings,
  initial: { column: 'n', from: '1', to: '10' },
  inputs: [],
  outputs: [OUT],
  summary: ({ from, to }) => `${from} to ${to}`,

  resolve({ column, unit = 'number', from, to, step }, surroundings) {
    const type = unit === 'number' ? 'int' : 'date';
    const ends = Object.entries({ from, to }).map(([name, source]) => ({ source, path: [name], type }));
    const codeOf = compileValues(surroundings, ends);
    return (
      codeOf && {
        shape: 'source',
        sequential: true,
        steers: {},
        outputs: { out: [derived(column, type)] },
        provides: { out: { kind: 'read', order: [{ column, ...((step ?? 1) < 0 && { order: 'desc' }) }] } },
        emit(emitter) {
          const code = codeOf(emitter);
          const own = settingsObject(
            { node: emitter.node, from: code.functionAt(['from']), to: code.functionAt(['to']) },
            { step, unit: unit === 'number' ? undefined : unit },
          );
          const value = emitter.locals()('value');
          const onValue = `(${value}) => ${emitter.output('out').handler ?? ''}(${object([[column, value]])})`;
          const give = emitter.use(type === 'int' ? 'giveNumbers' : 'giveDates');
          return {
            comment: `from ${from} to ${to}`,
            setup: code.facts,
            drive: `await ${call(give, 'subjob', 'stage', own, onValue)};`,
          };
        },
      }
    );
  },
});
