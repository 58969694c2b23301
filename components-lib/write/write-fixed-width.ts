import { z } from 'zod';
import { columnOf } from '../../model/setting-schemas.ts';
import { defineComponent, IN, REJECT } from '../component.ts';
import { writePath } from '../settings/file-settings.ts';
import { flag } from '../settings/flag.ts';
import {
  align,
  checkWrittenDecimals,
  impliedDecimals,
  lineEnd,
  position,
  widthUnit,
} from '../settings/line-settings.ts';
import { fileNameOf } from '../summary-words.ts';
import { fileWriter } from './file-writer.ts';

const field = z.strictObject({
  column: columnOf('in').describe('The input column.'),
  width: position.describe('How many characters it takes.'),
  align,
  impliedDecimals: impliedDecimals.meta({ title: 'Decimals' }),
});

const settings = z.strictObject({
  path: writePath,
  fields: z.array(field).min(1).meta({
    title: 'Fields',
    description: 'Side by side, in this order. A value that does not fit is a row error, and is never cut.',
  }),
  header: flag('Header', 'Writes the column names first.'),
  count: widthUnit,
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
    checkWrittenDecimals(surroundings, given.fields);
    return fileWriter('fixedWidthWriter', given, surroundings);
  },
});
