import { z } from 'zod';
import { columnNamed, namesOf, widen } from '../../model/column-types.ts';
import { call, lines, member, object } from '../code.ts';
import { intoWidened, requireSameColumns } from '../column-checks.ts';
import { defineComponent, IN, OUT } from '../component.ts';

export const union = defineComponent({
  name: 'union',
  title: 'Union',
  family: 'transform',
  description: 'Passes on the rows of all its inputs, link by link, matching their columns by name.',
  aliases: ['tUnite', 'Funnel', 'Append'],
  icon: 'combine',
  settings: z.strictObject({}),
  initial: {},
  inputs: [{ ...IN, many: true }],
  outputs: [OUT],
  summary: () => 'columns by name',

  resolve(_settings, surroundings) {
    const links = surroundings.inputs('in');
    const [first, ...others] = links;
    if (first === undefined || !others.every((other) => requireSameColumns(surroundings, first, other)))
      return undefined;
    const columns = first.columns.map((column) =>
      others.reduce((wide, other) => widen(wide, columnNamed(other.columns, column.name)), column),
    );

    return {
      shape: 'chaining',
      outputs: { out: columns },
      requires: [{ kind: 'united', links: namesOf(links) }],
      provides: { out: { kind: 'united', links: namesOf(links) } },
      emit(emitter) {
        const { handler = '' } = emitter.output('out');
        const chain = emitter.name();
        const appends = links.map((link) => {
          const input = emitter.input(link.name);
          const values = columns.map((column): [string, string] => [
            column.name,
            intoWidened(emitter, member(input.row, column.name), columnNamed(link.columns, column.name), column),
          ]);
          const onRow = `(${input.row}) => ${handler}(${object(values)})`;
          return `await ${call(`${chain}.append`, 'stage', input.source(), onRow)};`;
        });
        return {
          comment: `unite ${namesOf(links).join(', ')}`,
          setup: `const ${chain} = ${emitter.use('union')}(subjob);`,
          drive: lines(...appends),
        };
      },
    };
  },
});
