import { z } from 'zod';
import { columnOf } from '../../model/setting-schemas.ts';
import { isExact, typeOf } from '../../model/values/column.ts';
import { defineComponent, IN, REJECT } from '../component.ts';
import { fileNameOf, writePath } from '../settings/file-settings.ts';
import { count, impliedDecimals, lineEnd, position } from '../settings/line-settings.ts';
import { fileWriter } from './file-writer.ts';

const field = z.strictObject({
  column: columnOf('in'),
  width: position,
  align: z
    .enum(['left', 'right', 'zeros'])
    .optional()
    .describe('Unless it is set, numbers stand to the right. zeros fills up before the digits.'),
  impliedDecimals: impliedDecimals.meta({ title: 'Decimals' }),
});

const settings = z.strictObject({
  path: writePath,
  fields: z.array(field).min(1).meta({
    title: 'Fields',
    description: 'Side by side, in this order. A value that does not fit is a row error, and is never cut.',
  }),
  header: z
    .boolean()
    .optional()
    .meta({ title: 'Header', description: 'Writes the column names first.', default: false }),
  count,
  lineEnd,
});

export const writeFixedWidth = defineComponent({
  name: 'write-fixed-width',
  title: 'Fixed-width file',
  family: 'write',
  description: 'Writes text whose values stand at fixed positions.',
  aliases: ['tFileOutputPositional', 'Complex Flat File'],
  icon: 'ruler',
  settings,
  initial: { path: '', fields: [] },
  inputs: [IN],
  outputs: [REJECT],
  summary: ({ path }) => fileNameOf(path),

  resolve(given, surroundings) {
    const { columns } = surroundings.input('in');
    for (const [at, { column: name, impliedDecimals: decimals }] of given.fields.entries()) {
      const column = columns.find((one) => one.name === name);
      if (column === undefined || decimals === undefined || isExact(typeOf(column))) continue;
      surroundings.fault(
        ['fields', at, 'impliedDecimals'],
        `is for int and decimal, but the column is ${column.type}.`,
      );
    }
    return fileWriter('fixedWidthWriter', given, surroundings, { hasRejectPort: true });
  },
});
