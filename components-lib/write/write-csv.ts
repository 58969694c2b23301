import { z } from 'zod';
import { marked } from '../../model/setting-schemas.ts';
import { settingsObject } from '../code.ts';
import { defineComponent, IN } from '../component.ts';
import { delimiter, fileNameOf } from '../file-settings.ts';

const settings = z.strictObject({
  path: marked({ role: 'path' }).meta({
    title: 'File',
    description: 'It is replaced only when the subjob has succeeded.',
  }),
  header: z
    .boolean()
    .optional()
    .meta({ title: 'Header', description: 'Writes the column names first.', default: true }),
  delimiter: delimiter.optional().meta({ title: 'Delimiter', description: 'Stands between fields.', default: ',' }),
});

export const writeCsv = defineComponent({
  name: 'write-csv',
  title: 'CSV file',
  family: 'write',
  description: 'Writes delimited text in UTF-8.',
  aliases: ['tFileOutputDelimited', 'Sequential File'],
  icon: 'file-output',
  settings,
  initial: { path: '' },
  inputs: [IN],
  outputs: [],
  summary: ({ path }) => fileNameOf(path),

  resolve: ({ path, ...options }, surroundings) => ({
    shape: 'per-row',
    sequential: true,
    outputs: {},
    requires: [{ kind: 'written-order', link: surroundings.input('in').name }],
    provides: {},
    emit(emitter) {
      const writer = emitter.name();
      const input = emitter.input(surroundings.input('in').name);
      const own = settingsObject({ node: emitter.node, path: emitter.text(path), columns: input.columns() }, options);
      return {
        comment: `write ${path}`,
        setup: `const ${writer} = ${emitter.use('csvWriter')}<${input.type}>(subjob, ${own});`,
        onRow: { [input.link]: `${writer}.write(${input.row});` },
      };
    },
  }),
});
