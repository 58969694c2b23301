import { z } from 'zod';
import { derived } from '../../model/column-types.ts';
import { columnOf, newColumnName } from '../../model/setting-schemas.ts';
import { formatJsonPath, parsePath } from '../../model/values/json-path.ts';
import { defineComponent, IN, OUT, REJECT, type Surroundings } from '../component.ts';
import { replaceColumns } from '../made-columns.ts';
import { flag } from '../settings/flag.ts';
import { refuseIdleSettings } from '../settings/idle-settings.ts';
import { align, checkWrittenDecimals, impliedDecimals, position } from '../settings/line-settings.ts';
import { checkQuote, delimiterSettings, reshapingCode, withRejects } from './reshaping.ts';

function isKeyPath(text: string): boolean {
  const steps = parsePath(text) ?? [];
  return steps.length > 0 && steps.every((step) => typeof step === 'string');
}

const field = z.strictObject({
  column: columnOf('in').describe('The input column.'),
  key: z
    .string()
    .refine(isKeyPath, 'is no path of keys. Write one such as city, address.city or ["odd.key"]')
    .optional()
    .meta({
      description: "A key, or a path such as address.city. Unless set: the column's name.",
      when: { by: ['json'] },
      unset: 'its name',
    }),
  width: position.optional().meta({ description: 'How many characters it takes.', when: { by: ['positions'] } }),
  align: align.meta({ when: { by: ['positions'] } }),
  impliedDecimals: impliedDecimals.meta({ title: 'Decimals', when: { by: ['positions'] } }),
});
type Field = z.infer<typeof field>;

const settings = z.strictObject({
  name: newColumnName.meta({ title: 'New column', description: 'It is json for JSON, and otherwise a string.' }),
  by: z
    .enum(['delimiter', 'positions', 'json'])
    .meta({ title: 'By', description: 'Delimited text, text with fixed positions, or a JSON object.' }),
  ...delimiterSettings,
  fields: z.array(field).min(1).meta({ title: 'Fields', description: 'The columns to combine, in this order.' }),
  omitNulls: flag('Omit nulls', 'Leaves out the JSON keys whose values are null.', { when: { by: ['json'] } }),
  keepSource: flag('Keep the columns', 'The columns that are combined stay, before the new one.'),
});

function checkPositions(fields: readonly Field[], surroundings: Surroundings): void {
  for (const [at, { width }] of fields.entries())
    if (width === undefined) surroundings.fault(['fields', at, 'width'], 'is missing: positions need it.');
  checkWrittenDecimals(surroundings, fields);
}

/** No key may be there twice, or hold both a value and an object. */
function checkKeys(fields: readonly Field[], surroundings: Surroundings): void {
  const paths = fields.map(({ column, key }) => (key === undefined ? [column] : (parsePath(key) ?? [])));
  for (const [at, path] of paths.entries()) {
    const clash = paths.slice(0, at).find((other) => other.every((step, depth) => step === (path[depth] ?? step)));
    if (clash === undefined) continue;
    const shared = formatJsonPath(path.slice(0, clash.length));
    surroundings.fault(['fields', at, 'key'], `uses \`${shared}\`, as an earlier field does. Give it another key.`);
  }
}

export const combineColumns = defineComponent({
  name: 'combine-columns',
  title: 'Combine columns',
  family: 'transform',
  description: 'Makes one column of several: delimited text, fixed positions or a JSON object.',
  aliases: ['tWriteJSONField', 'Column Export', 'concat_ws', 'json_object'],
  icon: 'fold-horizontal',
  settings,
  initial: { name: 'combined', by: 'delimiter', fields: [] },
  inputs: [IN],
  outputs: [OUT, REJECT],
  summary: ({ name, fields }) => `${name} of ${fields.map(({ column }) => column).join(', ')}`,

  resolve({ keepSource, ...own }, surroundings) {
    const { name, by, fields } = own;
    refuseIdleSettings(surroundings, settings, own);
    checkQuote(surroundings, own);
    if (by === 'positions') checkPositions(fields, surroundings);
    if (by === 'json') checkKeys(fields, surroundings);
    const taken = fields.map(({ column }) => column);
    const { columns, provision } = replaceColumns(surroundings, { taken, stay: keepSource }, [
      [derived(name, by === 'json' ? 'json' : 'string'), ['name']],
    ]);

    return {
      shape: 'per-row',
      ...withRejects(surroundings, columns, provision),
      emit: (emitter) => ({
        comment: `combine ${taken.join(', ')} into ${name}`,
        ...reshapingCode(emitter, surroundings, 'combineColumns', own).code,
      }),
    };
  },
});
