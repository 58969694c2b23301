import { z } from 'zod';
import { derived } from '../../model/column-types.ts';
import { marked } from '../../model/setting-schemas.ts';
import { call, settingsObject } from '../code.ts';
import { defineComponent, OUT } from '../component.ts';

const COLUMNS = [
  ...['path', 'folder', 'name', 'stem'].map((name) => derived(name, 'string')),
  derived('size', 'int'),
  derived('modified', 'timestamp'),
];

const settings = z.strictObject({
  path: marked({ role: 'path' }).meta({
    title: 'Files',
    description: 'A file, or a glob such as inbox/*.csv. With **, it goes into subfolders.',
  }),
  order: z
    .enum(['name', 'modified'])
    .optional()
    .meta({ title: 'Order', description: 'By path, or the oldest first.', default: 'name' }),
  ifNone: z.enum(['continue', 'fail']).optional().meta({
    title: 'If no file matches',
    description: 'A folder that does not exist always fails.',
    default: 'continue',
  }),
});

export const listFiles = defineComponent({
  name: 'list-files',
  title: 'List files',
  family: 'read',
  description: 'Gives a row for each file: its path, folder, name, stem, size, and the time it was modified, in UTC.',
  aliases: ['tFileList', 'tFileProperties', 'tFileExist', 'Folder'],
  icon: 'folder-search',
  settings,
  initial: { path: '' },
  inputs: [],
  outputs: [OUT],
  summary: ({ path }) => path,

  resolve: ({ path, ...options }) => ({
    shape: 'source',
    sequential: true,
    outputs: { out: COLUMNS },
    provides: { out: { kind: 'read' } },
    emit(emitter) {
      const own = settingsObject({ node: emitter.node, path: emitter.text(path) }, options);
      const drive = `await ${call(emitter.use('giveFiles'), 'subjob', 'stage', own, emitter.output('out').handler)};`;
      return { comment: `list ${path}`, drive };
    },
  }),
});
