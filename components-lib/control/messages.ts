import { z } from 'zod';
import { expression } from '../../model/setting-schemas.ts';
import { lines, settingsObject } from '../code.ts';
import { defineComponent, type Surroundings } from '../component.ts';
import type { Emitter } from '../emitter.ts';
import { compileValues, controlBehaviour, MAYBE_IN, MAYBE_OUT } from './control-node.ts';

const message = expression.meta({
  title: 'Message',
  description: "An expression that gives text: counts.bad + ' rows were rejected'",
});

const exitCode = z
  .int()
  .min(1)
  .max(125, 'must be at most 125, since shells give higher codes meanings of their own')
  .refine((code) => code !== 2, 'cannot be 2, which says that the job or its call is invalid')
  .optional();

function compileMessage(surroundings: Surroundings, given: { message: string; exitCode?: number }) {
  const path = ['message'];
  const codeOf = compileValues(surroundings, [{ source: given.message, path, type: 'string' }]);
  return (
    codeOf &&
    ((emitter: Emitter) => {
      const code = codeOf(emitter);
      const own = settingsObject({ node: emitter.node, message: code.functionAt(path) }, { exitCode: given.exitCode });
      return { facts: code.facts, own };
    })
  );
}

export const warn = defineComponent({
  name: 'warn',
  title: 'Warn',
  family: 'control',
  description: 'Prints a warning and goes on: once, or with an input for each of its rows.',
  aliases: ['tWarn', 'Notification'],
  icon: 'triangle-alert',
  settings: z.strictObject({
    message,
    exitCode: exitCode.meta({
      title: 'Exit code',
      description: 'A job that has warned, and then succeeds, ends with it.',
    }),
  }),
  initial: { message: '' },
  inputs: [MAYBE_IN],
  outputs: [MAYBE_OUT],
  summary: (given) => given.message,

  resolve(given, surroundings) {
    const codeOf = compileMessage(surroundings, given);
    return (
      codeOf &&
      controlBehaviour(surroundings, { passesOn: true }, (emitter) => {
        const [warner, { facts, own }] = [emitter.name(), codeOf(emitter)];
        return {
          comment: 'warn',
          setup: lines(facts, `const ${warner} = ${emitter.use('warner')}(subjob, ${own});`),
          take: (row) => `${warner}.add(${row});`,
          finish: `${warner}.finish();`,
        };
      })
    );
  },
});

export const die = defineComponent({
  name: 'die',
  title: 'Die',
  family: 'control',
  description: 'Ends the job with an error and an exit code: at once, or with an input at its first row.',
  aliases: ['tDie', 'Terminator', 'Abort', 'Fail'],
  icon: 'octagon-x',
  settings: z.strictObject({
    message,
    exitCode: exitCode.meta({ title: 'Exit code', description: '1, or from 3 to 125.', default: 1 }),
  }),
  initial: { message: '' },
  inputs: [MAYBE_IN],
  outputs: [],
  summary: (given) => given.message,

  resolve(given, surroundings) {
    const codeOf = compileMessage(surroundings, given);
    return (
      codeOf &&
      controlBehaviour(surroundings, {}, (emitter) => {
        const { facts, own } = codeOf(emitter);
        return { comment: 'end the job', setup: facts, take: (row) => `${emitter.use('die')}(${own}, ${row});` };
      })
    );
  },
});
