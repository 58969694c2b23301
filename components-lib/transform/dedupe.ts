import { z } from 'zod';
import { columnOf } from '../../model/setting-schemas.ts';
import { call, settingsObject } from '../code.ts';
import { refuseRepeats } from '../column-checks.ts';
import { defineComponent, IN, OUT, REJECT } from '../component.ts';
import { groupingMethod, sortedInput } from './grouping.ts';

const settings = z.strictObject({
  keys: z.array(columnOf('in')).min(1).meta({ title: 'Keys', description: 'Null equals null.' }),
  keep: z.enum(['first', 'last']).default('first').meta({ title: 'Keep', description: 'Which row of a key stays.' }),
  method: groupingMethod,
});

export const dedupe = defineComponent({
  name: 'dedupe',
  title: 'Dedupe',
  family: 'transform',
  description: 'Keeps one row of each key. The others go to its duplicates port.',
  aliases: ['tUniqRow', 'Remove Duplicates', 'Distinct'],
  icon: 'copy-minus',
  settings,
  initial: { keys: [] },
  inputs: [IN],
  outputs: [OUT, { ...REJECT, name: 'duplicates' }],
  summary: ({ keys, keep }) => `${keep} · ${keys.join(', ')}`,

  resolve({ keys, keep, method }, surroundings) {
    const { name: link, columns } = surroundings.input('in');
    refuseRepeats(surroundings, keys, (at) => ['keys', at]);
    const sorted = method === 'sorted';
    // Among unsorted rows, only the end of the input shows which row of a key is the last.
    const blocks = !sorted && keep === 'last';

    return {
      shape: blocks ? 'blocking' : 'per-row',
      outputs: { out: columns, duplicates: columns },
      requires: [
        { kind: 'groups', link, keys, sorted },
        { kind: 'arrival-order', link, because: `keeps the ${keep} row of each key` },
      ],
      provides: { out: { kind: 'kept', link }, duplicates: { kind: 'kept', link } },
      emit(emitter) {
        const state = emitter.name();
        const input = emitter.input(link);
        const create = emitter.use(sorted ? 'sortedDedupe' : blocks ? 'keepLast' : 'keepFirst');
        const own = settingsObject(
          {
            node: sorted ? emitter.node : undefined,
            columns: input.columns(),
            onKept: emitter.output('out').handler,
            onDuplicate: emitter.output('duplicates').handler,
          },
          sorted ? { keep, ...sortedInput(input) } : { keys },
        );
        return {
          comment: `keep the ${keep} row of each ${keys.join(', ')}`,
          setup: `const ${state} = ${call(`${create}<${input.type}>`, 'subjob', own)};`,
          onRow: { [link]: `${state}.add(${input.row});` },
          drive: blocks ? `await ${state}.run(stage);` : undefined,
          finish: sorted ? `${state}.finish();` : blocks ? undefined : `await ${state}.finish(stage);`,
        };
      },
    };
  },
});
