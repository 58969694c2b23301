import { z } from 'zod';
import { lines, settingsObject } from '../code.ts';
import { defineComponent, IN } from '../component.ts';
import { assignments, compileAssignments, controlBehaviour } from './control-node.ts';

const settings = z.strictObject({
  values: assignments.meta({
    title: 'Variables',
    description: 'The context variables to set before each pass, such as file to row.path.',
  }),
  onError: z.enum(['stop', 'continue']).optional().meta({
    title: 'If a pass fails',
    description: 'With continue, the other rows get their passes, and the loop fails at its end.',
    default: 'stop',
  }),
});

export const forEach = defineComponent({
  name: 'for-each',
  title: 'For each row',
  family: 'control',
  description: 'Runs the subjobs of its body once for each of its rows: files, dates or any others.',
  aliases: ['tFlowToIterate', 'tForeach', 'Iterate', 'Start Loop'],
  icon: 'repeat',
  opens: 'body',
  settings,
  initial: { values: [] },
  inputs: [IN],
  outputs: [],
  summary: ({ values }) => `a pass for each ${values.map(({ variable }) => variable).join(', ') || 'row'}`,

  resolve({ values, ...options }, surroundings) {
    const codeOf = compileAssignments(surroundings, values);
    const role = {
      sets: values.map(({ variable }) => variable),
      ordersBecause: 'runs its body for one row after another',
    };
    return (
      codeOf &&
      controlBehaviour(surroundings, role, (emitter) => {
        const [loop, { facts, values: code }] = [emitter.name(), codeOf(emitter)];
        const own = settingsObject({ node: emitter.node, values: code }, options);
        return {
          comment: 'run the body for each row',
          setup: lines(facts, `const ${loop} = ${emitter.use('forEach')}(subjob, ${own});`),
          take: (row) => `${loop}.add(${row});`,
        };
      })
    );
  },
});
