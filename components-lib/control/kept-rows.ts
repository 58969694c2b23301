import { z } from 'zod';
import { marked } from '../../model/setting-schemas.ts';
import { call, settingsObject } from '../code.ts';
import { defineComponent, IN, OUT } from '../component.ts';
import { controlBehaviour, MAYBE_OUT } from './control-node.ts';

export const keepRows = defineComponent({
  name: 'keep-rows',
  title: 'Keep rows',
  family: 'control',
  description: 'Keeps its rows for later subjobs of the run, which read them with kept-rows.',
  aliases: ['tHashOutput', 'tBufferOutput', 'Data Set'],
  icon: 'archive',
  settings: z.strictObject({
    append: z.boolean().optional().meta({
      title: 'Add to earlier passes',
      description: 'In a loop, gathers the rows of all passes. Otherwise each pass replaces them.',
      default: false,
    }),
  }),
  initial: {},
  inputs: [IN],
  outputs: [MAYBE_OUT],
  summary: ({ append }) => (append ? 'from all passes' : 'for later subjobs'),

  resolve: (options, surroundings) =>
    controlBehaviour(
      surroundings,
      { passesOn: true, keepsForPass: !options.append, ordersBecause: 'keeps its rows in order' },
      (emitter) => {
        const [keeper, input] = [emitter.name(), emitter.input(surroundings.input('in').name)];
        const own = settingsObject({ node: emitter.node, columns: input.columns() }, options);
        return {
          comment: 'keep the rows for later',
          setup: `const ${keeper} = ${emitter.use('rowKeeper')}<${input.type}>(subjob, ${own});`,
          take: (row) => `${keeper}.add(${row});`,
        };
      },
    ),
});

export const keptRows = defineComponent({
  name: 'kept-rows',
  title: 'Kept rows',
  family: 'read',
  description: 'Gives the rows that an earlier subjob has kept, in their order.',
  aliases: ['tHashInput', 'tBufferInput'],
  icon: 'archive-restore',
  settings: z.strictObject({
    from: marked({ role: 'node', component: 'keep-rows' }).meta({
      title: 'Kept by',
      description: 'A keep-rows node. If its subjob has not succeeded, there are no rows.',
    }),
  }),
  initial: { from: '' },
  inputs: [],
  outputs: [OUT],
  summary: ({ from }) => from,

  resolve({ from }, surroundings) {
    const columns = surroundings.job.recalledColumns();
    return (
      columns && {
        shape: 'source',
        sequential: true,
        steers: { recalls: from },
        outputs: { out: columns },
        provides: { out: { kind: 'read' } },
        emit(emitter) {
          const out = emitter.output('out');
          const give = `${emitter.use('giveKeptRows')}<${out.type}>`;
          const own = settingsObject({ columns: out.columns() }, { from });
          return {
            comment: `the rows that ${from} kept`,
            drive: `await ${call(give, 'subjob', 'stage', own, out.handler)};`,
          };
        },
      }
    );
  },
});
