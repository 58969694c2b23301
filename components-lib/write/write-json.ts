import { z } from 'zod';
import { defineComponent, IN, REJECT } from '../component.ts';
import { writePath } from '../settings/file-settings.ts';
import { flag } from '../settings/flag.ts';
import { fileNameOf } from '../summary-words.ts';
import { fileWriter } from './file-writer.ts';

const settings = z.strictObject({
  path: writePath,
  format: z.enum(['array', 'lines']).optional().meta({
    title: 'Format',
    description: 'One array, or JSON Lines. Unless set: lines for .jsonl and .ndjson, and an array for any other name.',
    unset: 'by the file’s name',
  }),
  under: z.string().optional().meta({
    title: 'Under the key',
    description: 'Writes one object, which has the array under this key.',
    more: 'Layout',
  }),
  omitNulls: flag('Omit nulls', 'Leaves out the keys whose values are null.', { more: 'Layout' }),
});

export const writeJson = defineComponent({
  name: 'write-json',
  title: 'JSON file',
  family: 'write',
  description: 'Writes an object for each row, as a JSON array or as JSON Lines.',
  aliases: ['tFileOutputJSON', 'Hierarchical Data', 'JSON Lines', 'NDJSON'],
  icon: 'braces',
  settings,
  initial: { path: '' },
  inputs: [IN],
  outputs: [REJECT],
  summary: ({ path }) => fileNameOf(path),
  resolve(given, surroundings) {
    if (given.under !== undefined && given.format === 'lines')
      surroundings.fault(['under'], 'is for an array, but `format` is `lines`. Remove one of the two.');
    return fileWriter('jsonWriter', given, surroundings);
  },
});
