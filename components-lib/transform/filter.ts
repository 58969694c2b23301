import { z } from 'zod';
import { expression } from '../../model/setting-schemas.ts';
import { lines } from '../code.ts';
import { defineComponent, IN, OUT, REJECT } from '../component.ts';

const settings = z.strictObject({
  condition: expression.meta({ title: 'Condition', description: 'Rows pass when it is true: row.qty > 0' }),
});

export const filter = defineComponent({
  name: 'filter',
  title: 'Filter',
  family: 'transform',
  description: 'Passes the rows that meet a condition. The others go to its reject port.',
  aliases: ['tFilterRow', 'Where'],
  icon: 'funnel',
  settings,
  initial: { condition: '' },
  inputs: [IN],
  outputs: [OUT, REJECT],
  summary: ({ condition }) => condition,

  resolve({ condition }, surroundings) {
    const { name: link, columns } = surroundings.input('in');
    const path = ['condition'];
    const rows = [{ name: 'row', columns }];
    const expressionAt = surroundings.compile([{ source: condition, path, use: { kind: 'condition' }, rows }]);
    if (expressionAt === undefined) return undefined;

    return {
      shape: 'per-row',
      outputs: { out: columns, reject: columns },
      provides: { out: { kind: 'kept', link }, reject: { kind: 'kept', link } },
      emit(emitter) {
        const { row } = emitter.input(link);
        const local = emitter.locals();
        const [passes, thrown] = [local('passes'), local('thrown')];
        const [out, reject] = [emitter.output('out').handler, emitter.output('reject').handler];
        const body = lines(
          `let ${passes}: boolean;`,
          `try { ${passes} = ${emitter.expression(expressionAt(path), new Map([['row', row]]))}; }`,
          `catch (${thrown}) { throw ${emitter.use('rowFailure')}(${emitter.node}, 'condition', ${thrown}, ${row}); }`,
          out && `if (${passes}) ${out}(${row});`,
          reject && `${out ? 'else' : `if (!${passes})`} ${reject}(${row});`,
        );
        return { comment: `keep rows where ${condition}`, onRow: { [link]: body } };
      },
    };
  },
});
