import { z } from 'zod';
import { derived } from '../../model/column-types.ts';
import { newColumnName } from '../../model/setting-schemas.ts';
import { defineComponent, IN, OUT, REJECT } from '../component.ts';
import type { Made } from '../made-columns.ts';
import { flag } from '../settings/flag.ts';
import { refuseIdleSettings } from '../settings/idle-settings.ts';
import { jsonSettings } from '../settings/json-settings.ts';
import { BY_MARKS, describeSplit, howToRead, howToSplit, splitBehaviour, splitColumns } from './splitting.ts';

const settings = z.strictObject({
  ...howToSplit,
  path: jsonSettings.records.meta({
    title: 'JSON path',
    description: 'To the items, such as order.lines or orders[*].lines. Unless set: the outermost list.',
    when: { by: ['json'] },
  }),
  pathIsOptional: flag('The path is optional', 'Where it leads nowhere there are no items, and no row error.', {
    when: { by: ['json'] },
  }),
  columns: splitColumns.meta({
    title: 'Columns',
    description: 'What each piece becomes. A delimiter gives one column. A JSON item itself is "from": "@".',
  }),
  numberColumn: newColumnName.optional().meta({
    title: 'Number column',
    description: "Adds a column of this name, which counts a row's pieces from 1.",
    more: 'Pieces',
  }),
  skipEmpty: flag('Skip empty pieces', 'They give no row.', { when: { by: [...BY_MARKS, 'positions'] } }),
  skipEmptyEnd: flag('Skip empty pieces at the end', 'Only those after the last other piece give no row.', {
    more: 'Pieces',
    when: { by: ['delimiter', 'regex-delimiter'] },
  }),
  keepEmpty: flag(
    'Keep empty text',
    'An empty piece or group is empty text, and not null, in a nullable column of text.',
    { more: 'Pieces', when: { by: BY_MARKS } },
  ),
  ifNone: z.enum(['null', 'keep-null', 'drop', 'error']).optional().meta({
    title: 'If there are no pieces',
    description:
      'For null, an empty list or no match. null gives one row, with null in the new columns. keep-null does so only for null, and drops the others.',
    default: 'null',
    more: 'Pieces',
  }),
  ...howToRead,
});

export const splitToRows = defineComponent({
  name: 'split-to-rows',
  title: 'Split to rows',
  family: 'transform',
  description:
    'Gives a row for each piece of a column, by a delimiter, a regular expression, positions or a JSON path.',
  aliases: ['tNormalize', 'tExtractJSONFields', 'Split Vector', 'Explode', 'Unnest'],
  icon: 'unfold-vertical',
  settings,
  initial: { column: '', by: 'delimiter', columns: [] },
  inputs: [IN],
  outputs: [OUT, REJECT],
  summary: (given) => describeSplit(given),

  resolve(given, surroundings) {
    const { by, columns, numberColumn } = given;
    refuseIdleSettings(surroundings, settings, given);
    if ((by === 'delimiter' || by === 'regex-delimiter') && columns.length > 1)
      surroundings.fault(['columns'], 'has several, but a piece is one value. Split it to columns in the next node.');
    const number: Made[] = numberColumn === undefined ? [] : [[derived(numberColumn, 'int'), ['numberColumn']]];
    return splitBehaviour('splitToRows', given, surroundings, number);
  },
});
