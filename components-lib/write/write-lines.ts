import { z } from 'zod';
import { columnOf } from '../../model/setting-schemas.ts';
import { defineComponent, IN, REJECT } from '../component.ts';
import { writePath } from '../settings/file-settings.ts';
import { lineEnd } from '../settings/line-settings.ts';
import { fileNameOf } from '../summary-words.ts';
import { fileWriter } from './file-writer.ts';

const settings = z.strictObject({
  path: writePath,
  column: columnOf('in').meta({ title: 'Column', description: 'Each value is a line. Null is an empty one.' }),
  lineEnd,
});

export const writeLines = defineComponent({
  name: 'write-lines',
  title: 'Lines of text',
  family: 'write',
  description: 'Writes one column as lines of text, with no quotes and no header.',
  aliases: ['tFileOutputRaw'],
  icon: 'text-align-start',
  settings,
  initial: { path: '', column: '' },
  inputs: [IN],
  outputs: [REJECT],
  summary: ({ path }) => fileNameOf(path),
  resolve: (given, surroundings) => fileWriter('lineWriter', given, surroundings),
});
