import { z } from 'zod';
import { lines, settingsObject } from '../code.ts';
import { defineComponent } from '../component.ts';
import { assignments, compileAssignments, controlBehaviour, MAYBE_IN, MAYBE_OUT } from './control-node.ts';

const settings = z.strictObject({
  values: assignments.min(1).meta({
    title: 'Variables',
    description: 'With an input, they are computed from its last row. They change when the subjob has succeeded.',
  }),
});

export const setVariables = defineComponent({
  name: 'set-variables',
  title: 'Set variables',
  family: 'control',
  description: 'Gives context variables new values, for later subjobs.',
  aliases: ['tSetGlobalVar', 'globalMap', 'User Variables'],
  icon: 'variable',
  settings,
  initial: { values: [] },
  inputs: [MAYBE_IN],
  outputs: [MAYBE_OUT],
  summary: ({ values }) => `sets ${values.map(({ variable }) => variable).join(', ')}`,

  resolve({ values }, surroundings) {
    const codeOf = compileAssignments(surroundings, values);
    const sets = values.map(({ variable }) => variable);
    return (
      codeOf &&
      controlBehaviour(surroundings, { sets, passesOn: true, ordersBecause: 'takes its last row' }, (emitter) => {
        const [setter, { facts, values: code }] = [emitter.name(), codeOf(emitter)];
        const own = settingsObject({ node: emitter.node, values: code });
        return {
          comment: `set ${sets.join(', ')}`,
          setup: lines(facts, `const ${setter} = ${emitter.use('variableSetter')}(subjob, ${own});`),
          take: (row) => `${setter}.add(${row});`,
          finish: `${setter}.finish();`,
        };
      })
    );
  },
});
