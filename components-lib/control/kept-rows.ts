import { z } from 'zod';
import { marked } from '../../model/setting-schemas.ts';
import type { Column } from '../../model/values/column.ts';
import { call, settingsObject } from '../code.ts';
import { defineComponent, IN, OUT, type Surroundings } from '../component.ts';
import { flag } from '../settings/flag.ts';
import { controlBehaviour, MAYBE_OUT } from './control-node.ts';

const KEEPER = { role: 'node', component: 'keep-rows' } as const;

const describe = (column?: Column) =>
  column ? `\`${column.name}\`, ${column.nullable ? 'a nullable' : 'a'} ${column.type}` : 'nothing';

function checkSameColumns(surroundings: Surroundings, into: string): void {
  const { columns } = surroundings.input('in');
  const wanted = surroundings.job.recalledColumns('into') ?? columns;
  for (let at = 0; at < Math.max(columns.length, wanted.length); at++) {
    const [own, other] = [columns[at], wanted[at]];
    if (own?.name === other?.name && own?.type === other?.type && (!own?.nullable || other?.nullable)) continue;
    const difference = `column ${at + 1} is ${describe(other)} there, and ${describe(own)} here`;
    surroundings.fault(['into'], `names \`${into}\`, but ${difference}. Make them alike with a select.`);
    return;
  }
}

export const keepRows = defineComponent({
  name: 'keep-rows',
  title: 'Keep rows',
  family: 'control',
  description: 'Keeps its rows for later subjobs of the run, which read them with kept-rows.',
  aliases: ['tHashOutput', 'tBufferOutput', 'Data Set'],
  icon: 'archive',
  settings: z.strictObject({
    append: flag(
      'Add to earlier passes',
      'In a loop, gathers the rows of all passes. Otherwise each pass replaces them.',
    ),
    into: marked(KEEPER).optional().meta({
      title: 'Add to the rows of',
      description: 'An earlier keep-rows node with the same columns. Its readers then get these rows too.',
      more: 'Sharing',
    }),
  }),
  initial: {},
  inputs: [IN],
  outputs: [MAYBE_OUT],
  summary: ({ append, into }) => (into ? `into ${into}` : append ? 'from all passes' : 'for later subjobs'),

  resolve(options, surroundings) {
    const { append, into } = options;
    if (into !== undefined) checkSameColumns(surroundings, into);
    return controlBehaviour(
      surroundings,
      { passesOn: true, keepsForPass: !append, addsTo: into, ordersBecause: 'keeps its rows in order' },
      (emitter) => {
        const [keeper, input] = [emitter.name(), emitter.input(surroundings.input('in').name)];
        const own = settingsObject({ node: emitter.node, columns: input.columns() }, options);
        return {
          comment: 'keep the rows for later',
          setup: `const ${keeper} = ${emitter.use('rowKeeper')}<${input.type}>(subjob, ${own});`,
          take: (row) => `${keeper}.add(${row});`,
        };
      },
    );
  },
});

export const keptRows = defineComponent({
  name: 'kept-rows',
  title: 'Kept rows',
  family: 'read',
  description: 'Gives the rows that an earlier subjob has kept, in their order.',
  aliases: ['tHashInput', 'tBufferInput'],
  icon: 'archive-restore',
  settings: z.strictObject({
    from: marked(KEEPER).meta({
      title: 'Kept by',
      description: 'A keep-rows node. If its subjob has not succeeded, there are no rows.',
    }),
    clear: flag('Clear afterwards', 'Drops the rows once this subjob has succeeded.'),
  }),
  initial: { from: '' },
  inputs: [],
  outputs: [OUT],
  summary: ({ from }) => `kept by ${from}`,

  resolve({ from, clear }, surroundings) {
    const columns = surroundings.job.recalledColumns('from');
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
          const own = settingsObject({ columns: out.columns() }, { from, clear });
          return {
            comment: `the rows that ${from} kept`,
            drive: `await ${call(give, 'subjob', 'stage', own, out.handler)};`,
          };
        },
      }
    );
  },
});
