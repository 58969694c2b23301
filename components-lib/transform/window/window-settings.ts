import { z } from 'zod';
import { columnOf, columnType, newColumnName } from '../../../model/setting-schemas.ts';
import { optionalOrder } from '../grouping.ts';

const span = z.strictObject({
  length: z.int().min(1),
  unit: z
    .enum(['rows', 'seconds', 'minutes', 'hours', 'days', 'weeks', 'months', 'years'])
    .describe('Time goes by the first column of orderBy.'),
});

const value = z.strictObject({
  name: newColumnName,
  function: z
    .enum(['row-number', 'rank', 'dense-rank', 'lag', 'lead', 'count', 'sum', 'avg', 'min', 'max', 'first', 'last'])
    .describe('From count on, they cover the rows so far, or a span, and skip nulls.'),
  column: columnOf('in').optional().describe('Without one, count counts rows.'),
  offset: z.int().min(1).optional().meta({ default: 1, description: 'How many rows lag looks back, or lead ahead.' }),
  take: columnOf('in')
    .optional()
    .describe('For min, max, first and last: gives this column of the row that they choose.'),
  ties: z
    .enum(['first', 'last'])
    .optional()
    .meta({ default: 'first', description: 'Which row min and max choose among equal values.' }),
  type: columnType.optional().describe('For count, sum and avg: another number type for the result.'),
  span: span.optional().describe('Only the latest rows count, ending with the current one.'),
});

export const windowSettings = z.strictObject({
  keys: z.array(columnOf('in')).default([]).meta({
    title: 'Keys',
    description:
      'Each key’s rows are taken by themselves. Null equals null. With no keys, all rows are taken together.',
  }),
  orderBy: optionalOrder.meta({ title: 'Order by', description: 'The order of a key’s rows. Ties stay as they came.' }),
  values: z.array(value).default([]).meta({ title: 'Values', description: 'Each adds a column.' }),
  carryForward: z.array(columnOf('in')).default([]).meta({
    title: 'Carry forward',
    description: 'In these columns, a null is replaced by the key’s last value before it.',
  }),
});

export type WindowSettings = z.infer<typeof windowSettings>;
export type WindowValue = z.infer<typeof value>;
