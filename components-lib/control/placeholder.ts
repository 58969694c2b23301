import { z } from 'zod';
import { columnList, identifier } from '../../model/setting-schemas.ts';
import { defineComponent, IN } from '../component.ts';

const port = z.object({ name: identifier.meta({ title: 'Name', description: 'Of its port.' }) });

const output = z.strictObject({
  ...port.shape,
  columns: columnList.optional().meta({ title: 'Columns', description: 'What its rows will have.' }),
});

export const placeholder = defineComponent({
  name: 'placeholder',
  title: 'To do',
  family: 'control',
  description:
    'Marks work that is left, such as what an import could not convert. The job does not run while it is there.',
  aliases: ['Placeholder'],
  icon: 'construction',
  settings: z.strictObject({
    todo: z
      .string()
      .min(1)
      .meta({ title: 'What is left to do', description: 'It is the message of the error.', editor: 'lines' }),
    original: z
      .string()
      .optional()
      .meta({ title: 'Original', description: 'The text that it stands for.', editor: 'code-lines' }),
    outputs: z.array(output).optional().meta({
      title: 'Outputs',
      description: 'They keep the links after it. The nodes there are checked against these columns.',
    }),
  }),
  initial: { todo: 'Build this step.' },
  inputs: [{ ...IN, optional: true, many: true }],
  outputs(given) {
    const ports = z.object({ outputs: z.array(port) }).safeParse(given).data?.outputs ?? [];
    return ports.map(({ name }) => ({ name, role: 'main', optional: true }));
  },
  summary: ({ todo }) => `To do: ${todo.replaceAll('`', '')}`,

  resolve({ todo, outputs = [] }, surroundings) {
    const known = outputs.flatMap(({ name, columns }) => (columns ? [[name, columns] as const] : []));
    return {
      unfinished: `is a placeholder, so the job cannot run. ${todo}`,
      shape: surroundings.inputs('in').length === 0 ? 'source' : 'blocking',
      sequential: true,
      outputs: Object.fromEntries(known),
      provides: Object.fromEntries(outputs.map(({ name }) => [name, { kind: 'read' }])),
      emit() {
        throw new TypeError('A placeholder has no code');
      },
    };
  },
});
