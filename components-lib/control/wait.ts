import { z } from 'zod';
import { expression } from '../../model/setting-schemas.ts';
import { settingsObject } from '../code.ts';
import { defineComponent } from '../component.ts';
import { compileValues, controlBehaviour } from './control-node.ts';

export const wait = defineComponent({
  name: 'wait',
  title: 'Wait',
  family: 'control',
  description: 'Lets time pass before what it triggers, as between the calls to a service.',
  aliases: ['tSleep', 'Pause', 'Delay'],
  icon: 'hourglass',
  settings: z.strictObject({
    seconds: expression.meta({ title: 'Seconds', description: 'An expression: 0.5, or 2 ** run.iteration' }),
  }),
  initial: { seconds: '1' },
  inputs: [],
  outputs: [],
  summary: ({ seconds }) => `${seconds} s`,

  resolve({ seconds }, surroundings) {
    const path = ['seconds'];
    const codeOf = compileValues(surroundings, [{ source: seconds, path, type: 'double' }]);
    return (
      codeOf &&
      controlBehaviour(surroundings, {}, (emitter) => {
        const code = codeOf(emitter);
        const own = settingsObject({ node: emitter.node, seconds: code.functionAt(path) });
        return {
          comment: `wait ${seconds} s`,
          setup: code.facts,
          finish: `await ${emitter.use('wait')}(subjob, ${own});`,
        };
      })
    );
  },
});
