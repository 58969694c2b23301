import { z } from 'zod';
import { canMeet, columnNamed, derived, widen } from '../../model/column-types.ts';
import { columnOf, newColumnName } from '../../model/setting-schemas.ts';
import { typeOf, type Column } from '../../model/values/column.ts';
import { refuseRepeats } from '../column-checks.ts';
import { defineComponent, IN, OUT, type Surroundings } from '../component.ts';
import { replaceColumns } from '../made-columns.ts';
import { flag } from '../settings/flag.ts';
import { reshapingCode } from './reshaping.ts';

const settings = z.strictObject({
  columns: z
    .array(
      z.strictObject({
        column: columnOf('in').describe('The input column.'),
        label: z
          .string()
          .min(1)
          .optional()
          .meta({ description: "What its rows are called, if not the column's name.", unset: 'its name' }),
      }),
    )
    .min(1)
    .meta({ title: 'Columns', description: 'Each gives a row, in this order. The others are repeated in each.' }),
  nameColumn: newColumnName.meta({ title: 'Name column', description: 'It says which column a row came from.' }),
  valueColumn: newColumnName.meta({ title: 'Value column', description: "It has that column's value." }),
  skipNulls: flag('Skip nulls', 'A null gives no row.'),
  asText: flag('As text', 'The values become text, so the columns may have different types.'),
});

function commonType(sources: readonly Column[], surroundings: Surroundings): string {
  return sources.reduce((all, source, at) => {
    if (canMeet(typeOf(all), typeOf(source))) return widen(all, source);
    const types = `which is ${source.type}, but \`${all.name}\` is ${all.type}`;
    const message = `names \`${source.name}\`, ${types}. Convert one in a map, or set \`asText\`.`;
    surroundings.fault(['columns', at, 'column'], message);
    return all;
  }).type;
}

export const unpivot = defineComponent({
  name: 'unpivot',
  title: 'Unpivot',
  family: 'transform',
  description: 'Gives a row for each of some columns, with its name and its value.',
  aliases: ['tUnpivotRow', 'tSplitRow', 'Horizontal Pivot', 'Melt', 'Columns to rows'],
  icon: 'rotate-cw-square',
  settings,
  initial: { columns: [], nameColumn: 'name', valueColumn: 'value' },
  inputs: [IN],
  outputs: [OUT],
  summary: ({ columns }) => `a row for each of ${columns.map(({ column }) => column).join(', ')}`,

  resolve({ asText, ...own }, surroundings) {
    const { nameColumn, valueColumn, skipNulls } = own;
    const taken = own.columns.map(({ column }) => column);
    const sources = taken.map((name) => columnNamed(surroundings.input('in').columns, name));
    refuseRepeats(surroundings, taken, (at) => ['columns', at, 'column']);
    const type = asText ? 'string' : commonType(sources, surroundings);
    const { columns, provision } = replaceColumns(surroundings, { taken }, [
      [derived(nameColumn, 'string'), ['nameColumn']],
      [derived(valueColumn, type, !skipNulls && sources.some(({ nullable }) => nullable)), ['valueColumn']],
    ]);

    return {
      shape: 'per-row',
      outputs: { out: columns },
      provides: { out: provision },
      emit: (emitter) => ({
        comment: `make a row of each of ${taken.join(', ')}`,
        ...reshapingCode(emitter, surroundings, 'unpivot', own).code,
      }),
    };
  },
});
