import { z } from 'zod';
import { columnOf, columnType, newColumnName } from '../../../model/setting-schemas.ts';
import { optionalOrder } from '../grouping.ts';

const span = z.strictObject({
  length: z.int().min(1).describe('How many units it reaches back.'),
  unit: z
    .enum(['rows', 'seconds', 'minutes', 'hours', 'days', 'weeks', 'months', 'years'])
    .describe('Time goes by the first column of orderBy.'),
});

const OVER_ROWS = ['count', 'sum', 'avg', 'min', 'max', 'first', 'last'] as const;

export const windowValue = z.strictObject({
  name: newColumnName.describe('The column that it adds.'),
  function: z
    .enum(['row-number', 'rank', 'dense-rank', 'lag', 'lead', ...OVER_ROWS])
    .describe('From count on, they cover the rows so far, or a span, and skip nulls.'),
  column: columnOf('in')
    .optional()
    .meta({ description: 'Without one, count counts rows.', when: { function: ['lag', 'lead', ...OVER_ROWS] } }),
  offset: z
    .int()
    .min(1)
    .optional()
    .meta({
      default: 1,
      description: 'How many rows lag looks back, or lead ahead.',
      when: { function: ['lag', 'lead'] },
    }),
  take: columnOf('in')
    .optional()
    .meta({
      description: 'For min, max, first and last: gives this column of the row that they choose.',
      when: { function: ['min', 'max', 'first', 'last'] },
    }),
  ties: z
    .enum(['first', 'last'])
    .optional()
    .meta({
      default: 'first',
      description: 'Which row min and max choose among equal values.',
      when: { function: ['min', 'max'] },
    }),
  type: columnType.optional().meta({
    description: 'For count, sum and avg: another number type for the result.',
    when: { function: ['count', 'sum', 'avg'] },
  }),
  span: span
    .optional()
    .meta({ description: 'Only the latest rows count, ending with the current one.', when: { function: OVER_ROWS } }),
});

export const windowSettings = z.strictObject({
  keys: z.array(columnOf('in')).default([]).meta({
    title: 'Keys',
    description:
      'Each key’s rows are taken by themselves. Null equals null. With no keys, all rows are taken together.',
  }),
  orderBy: optionalOrder.meta({ title: 'Order by', description: 'The order of a key’s rows. Ties stay as they came.' }),
  values: z.array(windowValue).default([]).meta({ title: 'Values', description: 'Each adds a column.' }),
  carryForward: z.array(columnOf('in')).default([]).meta({
    title: 'Carry forward',
    description: 'In these columns, a null is replaced by the key’s last value before it.',
  }),
});

export type WindowSettings = z.infer<typeof windowSettings>;
export type WindowValue = z.infer<typeof windowValue>;
