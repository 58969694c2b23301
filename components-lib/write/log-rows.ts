import { z } from 'zod';
import { counted } from '../../model/values/counted.ts';
import { lines, settingsObject } from '../code.ts';
import { defineComponent, IN, OUT } from '../component.ts';

const settings = z.strictObject({
  limit: z.int().min(0).optional().meta({
    title: 'Most rows shown',
    description: 'Further rows are counted. With no limit, all are shown.',
    unset: 'all',
  }),
});

export const logRows = defineComponent({
  name: 'log-rows',
  title: 'Log rows',
  family: 'write',
  description: 'Prints its rows as a table on standard output, and passes them on.',
  aliases: ['tLogRow', 'Peek'],
  icon: 'table',
  settings,
  initial: {},
  inputs: [IN],
  outputs: [{ ...OUT, optional: true }],
  summary: ({ limit }) => (limit === undefined ? 'all rows' : `first ${counted(limit, 'row')}`),

  resolve(options, surroundings) {
    const { name: link, columns } = surroundings.input('in');
    return {
      shape: 'per-row',
      sequential: true,
      sharedTarget: 'standard output',
      outputs: { out: columns },
      requires: [{ kind: 'written-order', link }],
      provides: { out: { kind: 'kept', link } },
      emit(emitter) {
        const log = emitter.name();
        const input = emitter.input(link);
        const { handler } = emitter.output('out');
        const own = settingsObject({ node: emitter.node, columns: input.columns() }, options);
        return {
          comment: 'print a table',
          setup: `const ${log} = ${emitter.use('tableLog')}<${input.type}>(subjob, ${own});`,
          finish: `await ${log}.finish();`,
          onRow: { [link]: lines(`${log}.write(${input.row});`, handler && `${handler}(${input.row});`) },
        };
      },
    };
  },
});
