import { z } from 'zod';
import { defineComponent, IN, OUT, REJECT } from '../component.ts';
import { refuseIdleSettings } from '../settings/idle-settings.ts';
import { describeSplit, howToRead, howToSplit, splitBehaviour, splitColumns } from './splitting.ts';

const settings = z.strictObject({
  ...howToSplit,
  columns: splitColumns.meta({
    title: 'Columns',
    description: 'They take the pieces or the groups in order. Named groups and JSON values are found by name.',
  }),
  ifMore: z
    .enum(['error', 'ignore', 'last'])
    .optional()
    .meta({
      title: 'If there is more',
      description:
        'For more pieces than columns, or text after the last position. last gives the last column the rest.',
      default: 'error',
      more: 'Pieces',
      when: { by: ['delimiter', 'regex-delimiter', 'positions'] },
    }),
  ifFewer: z
    .enum(['error', 'null'])
    .optional()
    .meta({
      title: 'If there is less',
      description: 'For fewer pieces than columns, or text that the regular expression does not match.',
      default: 'error',
      more: 'Pieces',
      when: { by: ['delimiter', 'regex-delimiter', 'regex'] },
    }),
  ...howToRead,
});

export const splitToColumns = defineComponent({
  name: 'split-to-columns',
  title: 'Split to columns',
  family: 'transform',
  description: 'Makes typed columns of one column, by a delimiter, a regular expression, positions or JSON paths.',
  aliases: [
    'tExtractDelimitedFields',
    'tExtractRegexFields',
    'tExtractPositionalFields',
    'tExtractJSONFields',
    'Column Import',
    'split_part',
  ],
  icon: 'unfold-horizontal',
  settings,
  initial: { column: '', by: 'delimiter', columns: [] },
  inputs: [IN],
  outputs: [OUT, REJECT],
  summary: describeSplit,

  resolve(given, surroundings) {
    refuseIdleSettings(surroundings, settings, given);
    if (given.by === 'positions' && given.ifMore === 'last')
      surroundings.fault(['ifMore'], 'is `last`, which is for delimiters. Make the last column wider.');
    return splitBehaviour('splitToColumns', given, surroundings);
  },
});
