import { z } from 'zod';
import { marked } from '../../model/setting-schemas.ts';
import { templateNames } from '../../model/values/template.ts';
import { settingsObject } from '../code.ts';
import { defineComponent } from '../component.ts';
import { flag } from '../settings/flag.ts';
import { controlBehaviour } from './control-node.ts';
import { globSwitch } from './list-files.ts';

const path = marked({ role: 'path' });

const settings = z.strictObject({
  operation: z.enum(['copy', 'move', 'delete', 'create-folder', 'touch']).meta({
    title: 'Operation',
    description: 'Touch makes an empty file, or renews the time of one that exists.',
  }),
  path: path.meta({ title: 'Path', description: 'A file or a glob. For delete and create-folder, also a folder.' }),
  to: path.optional().meta({
    title: 'To',
    description: 'A file, or a folder if it ends in a slash. Missing folders are made.',
    when: { operation: ['copy', 'move'] },
  }),
  ifExists: z
    .enum(['fail', 'replace', 'skip', 'number'])
    .optional()
    .meta({
      title: 'If the destination exists',
      description: 'Number keeps both, the new one as name-2.csv.',
      default: 'fail',
      when: { operation: ['copy', 'move'] },
    }),
  ifMissing: z
    .enum(['fail', 'skip'])
    .optional()
    .meta({
      title: 'If there is no such file',
      description: 'With skip, nothing happens.',
      default: 'fail',
      when: { operation: ['copy', 'move', 'delete'] },
    }),
  glob: globSwitch,
  recursive: flag('With all that it holds', 'Lets delete take a folder that is not empty.', {
    when: { operation: ['delete'] },
  }),
});

export const fileOperation = defineComponent({
  name: 'file-operation',
  title: 'File operation',
  family: 'control',
  description: 'Copies, moves, deletes or touches files, or makes a folder.',
  aliases: ['tFileCopy', 'tFileDelete', 'tFileTouch', 'Rename', 'Archive'],
  icon: 'folder-input',
  settings,
  initial: { operation: 'move', path: '' },
  inputs: [],
  outputs: [],
  summary: ({ operation, path: from, to }) => `${operation} ${from}${to === undefined ? '' : ` to ${to}`}`,

  resolve({ path: from, to, ...options }, surroundings) {
    const { operation } = options;
    if ((operation === 'copy' || operation === 'move') !== (to !== undefined)) {
      surroundings.fault(
        ['to'],
        to === undefined ? `is missing. Say where to ${operation} it.` : 'is only for copy and move.',
      );
    }
    return controlBehaviour(surroundings, {}, (emitter) => {
      const variables = operation === 'delete' && from.includes('${') ? templateNames(from) : undefined;
      const own = settingsObject(
        { node: emitter.node, path: emitter.text(from), to: to && emitter.text(to) },
        { ...options, variables },
      );
      return { comment: `${operation} ${from}`, setup: `${emitter.use('operateOnFiles')}(subjob, ${own});` };
    });
  },
});
