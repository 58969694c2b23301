import { z } from 'zod';
import { columnNamed } from '../../model/column-types.ts';
import { columnOf, marked } from '../../model/setting-schemas.ts';
import { formatType, typeOf, type ColumnType } from '../../model/values/column.ts';
import { literal, member, settingsObject } from '../code.ts';
import { defineComponent, type Surroundings } from '../component.ts';
import { fileNameOf } from '../summary-words.ts';
import { controlBehaviour, MAYBE_IN, MAYBE_OUT } from './control-node.ts';

const ORDERED: readonly ColumnType['kind'][] = ['int', 'decimal', 'double', 'string', 'date', 'time', 'timestamp'];

const settings = z.strictObject({
  variable: marked({ role: 'variable' }).meta({
    title: 'Variable',
    description:
      'It has the watermark from the start of this subjob, for a query or a filter. Its own value serves the first run.',
  }),
  column: columnOf('in').optional().meta({
    title: 'Column',
    description: 'Its highest value is the next watermark. With no input, the watermark is only read.',
  }),
  path: marked({ role: 'path' }).meta({ title: 'File', description: 'Where the watermark is kept between runs.' }),
});

export const watermark = defineComponent({
  name: 'watermark',
  title: 'Watermark',
  family: 'control',
  description: 'Remembers how far an incremental load has come. It moves only when the load is published.',
  aliases: ['High-water mark', 'Incremental load', 'Bookmark'],
  icon: 'bookmark',
  settings,
  initial: { variable: '', path: 'state/watermark.json' },
  inputs: [MAYBE_IN],
  outputs: [MAYBE_OUT],
  summary: ({ variable, path }) => `${variable} in ${fileNameOf(path)}`,

  resolve({ variable, column, path }, surroundings) {
    const { type } = columnNamed(surroundings.job.variables, variable);
    checkColumn(surroundings, column, typeOf({ type }));
    const moves = column !== undefined && surroundings.inputs('in').length > 0;
    return controlBehaviour(surroundings, { sets: [variable], setsFirst: true, passesOn: true }, (emitter) => {
      const own = (file: string) => settingsObject({ node: emitter.node, path: file }, { variable, type });
      const first = `(flow) => ${emitter.use('loadWatermark')}(flow, ${own(literal(path))})`;
      if (!moves) return { comment: `read the watermark ${variable}`, first };
      const mover = emitter.name();
      return {
        comment: `move the watermark ${variable} to the highest ${column}`,
        first,
        setup: `const ${mover} = ${emitter.use('watermarkMover')}(subjob, ${own(emitter.text(path))});`,
        take: (row) => `${mover}.add(${member(row, column)});`,
      };
    });
  },
});

function checkColumn(surroundings: Surroundings, column: string | undefined, wanted: ColumnType): void {
  const [input] = surroundings.inputs('in');
  if (!ORDERED.includes(wanted.kind))
    surroundings.fault(['variable'], `is ${wanted.kind}, but a watermark is a number, a time or text.`);
  if (input === undefined) return;
  if (column === undefined) {
    surroundings.fault(['column'], 'is missing. Name the column that grows with each load.');
    return;
  }
  const type = typeOf(columnNamed(input.columns, column));
  const holdsIt =
    formatType(type) === formatType(wanted) || (type.kind === 'string' && formatType(wanted) === 'string');
  if (!holdsIt)
    surroundings.fault(
      ['column'],
      `is ${formatType(type)}, but the variable is ${formatType(wanted)}. Give both one type.`,
    );
}
