import { z } from 'zod';
import { namesOf } from '../../model/column-types.ts';
import { declaredColumn } from '../../model/setting-schemas.ts';
import { listNames } from '../../model/suggest.ts';
import { typeOf, type Column } from '../../model/values/column.ts';
import { counted } from '../../model/values/counted.ts';
import { SettingFault, valueIn } from '../../model/values/setting-fault.ts';
import { writtenValue, type Written } from '../../model/values/written-value.ts';
import { settingsObject } from '../code.ts';
import { refuseRepeats } from '../column-checks.ts';
import { defineComponent, OUT, type Surroundings } from '../component.ts';
import { reportFault, usesVariable, written, writtenCode } from '../settings/written-settings.ts';

type Cells = readonly (Written | null)[];

/** A wrong type is wrong in every row, and the first of them say enough. */
const MOST_FAULTS = 20;

const settings = z.strictObject({
  columns: z
    .array(declaredColumn.extend({ nullable: declaredColumn.shape.nullable.meta({ title: 'Null' }) }))
    .min(1)
    .meta({ title: 'Columns', description: 'Each row has one cell for each.' }),
  rows: z.array(z.array(z.union([...written.options, z.null()]))).meta({
    title: 'Rows',
    description: "A cell is null, or a value in its type's text form, such as `2024-01-31`. It may hold `${variable}`.",
  }),
});

function checkCell(cell: Written | null, column: Column): void {
  if (cell === null && !column.nullable) throw new SettingFault([], `is null, but \`${column.name}\` is not nullable`);
  if (cell !== null && !usesVariable(cell)) valueIn([], () => writtenValue(cell, typeOf(column)));
}

function checkRows(surroundings: Surroundings, columns: readonly Column[], rows: readonly Cells[]): void {
  let faults = 0;
  for (const [row, cells] of rows.entries()) {
    if (faults >= MOST_FAULTS) return;
    if (cells.length === columns.length) {
      for (const [at, column] of columns.entries())
        if (!reportFault(surroundings, ['rows', row, at], () => checkCell(cells[at] ?? null, column))) faults++;
    } else {
      const wanted = `one cell for each of ${listNames(namesOf(columns))}`;
      surroundings.fault(['rows', row], `needs ${wanted}, but has ${cells.length}.`);
      faults++;
    }
  }
}

export const fixedRows = defineComponent({
  name: 'fixed-rows',
  title: 'Fixed rows',
  family: 'read',
  description: 'Gives rows that stand in the job itself.',
  aliases: ['tFixedFlowInput', 'Values', 'Data grid'],
  icon: 'grid-3x3',
  settings,
  initial: { columns: [], rows: [] },
  inputs: [],
  outputs: [OUT],
  summary: ({ rows }) => counted(rows.length, 'row'),

  resolve({ columns, rows }, surroundings) {
    refuseRepeats(surroundings, namesOf(columns), (at) => ['columns', at, 'name']);
    checkRows(surroundings, columns, rows);
    return {
      shape: 'source',
      sequential: true,
      outputs: { out: columns },
      provides: { out: { kind: 'read' } },
      emit(emitter) {
        const source = emitter.name();
        const out = emitter.output('out');
        const own = settingsObject({
          node: emitter.node,
          columns: out.columns(),
          rows: `[${rows.map((cells) => writtenCode(emitter, cells)).join(', ')}]`,
        });
        return {
          comment: `give ${counted(rows.length, 'row')}`,
          setup: `const ${source} = ${emitter.use('fixedRows')}<${out.type}>(subjob, ${own});`,
          drive: `await ${source}.each(stage, ${out.handler ?? emitter.use('ignore')});`,
        };
      },
    };
  },
});
