import { z } from 'zod';
import { identifier } from '../../model/setting-schemas.ts';
import { defineComponent, IN } from '../component.ts';

const outputs = z.array(identifier).optional();

export const placeholder = defineComponent({
  name: 'placeholder',
  title: 'To do',
  family: 'control',
  description:
    'Marks work that is left, such as what an import could not convert. The job does not run while it is there.',
  aliases: ['Placeholder'],
  icon: 'construction',
  settings: z.strictObject({
    todo: z.string().min(1).meta({ title: 'What is left to do' }),
    original: z.string().optional().meta({ title: 'Original', description: 'The text that it stands for.' }),
    outputs: outputs.meta({ title: 'Outputs', description: 'Ports, so that the links after it stay.' }),
  }),
  initial: { todo: 'Build this step.' },
  inputs: [{ ...IN, optional: true, many: true }],
  outputs: (given) =>
    (z.object({ outputs }).safeParse(given).data?.outputs ?? []).map((name) => ({
      name,
      role: 'main',
      optional: true,
    })),
  summary: (given) => given.todo,

  resolve(given, surroundings) {
    surroundings.fault([], `is a placeholder, so the job cannot run. ${given.todo}`);
    return undefined;
  },
});
