import { z } from 'zod';
import { columnList, marked } from '../../model/setting-schemas.ts';
import { call, settingsObject } from '../code.ts';
import { defineComponent, OUT, REJECT } from '../component.ts';
import { delimiter, fileNameOf } from '../file-settings.ts';
import { checkReaderColumns, REJECT_COLUMNS, sortedBySetting, takeReaderRows } from './reader-columns.ts';

const settings = z.strictObject({
  path: marked({ role: 'path' }).meta({
    title: 'File',
    description: 'A file, or a glob whose files are read in name order. It may be compressed with gzip.',
  }),
  columns: columnList.meta({ title: 'Columns', description: 'Found in the header by name. Others are left out.' }),
  header: z.boolean().optional().meta({
    title: 'Header',
    description: 'Without a header, columns are taken by position.',
    default: true,
  }),
  delimiter: delimiter.optional().meta({ title: 'Delimiter', description: 'Detected, unless it is set.' }),
  encoding: z.string().min(1).optional().meta({
    title: 'Encoding',
    description: 'Such as utf-8 or windows-1252. Detected, unless it is set.',
  }),
  decimalMark: z
    .enum(['.', ','])
    .optional()
    .meta({ title: 'Decimal mark', description: 'Detected, unless it is set.' }),
  skipEmpty: z.boolean().optional().meta({
    title: 'Skip empty records',
    description: 'Skips and counts records whose fields are all empty.',
    default: true,
  }),
  sortedBy: sortedBySetting,
});

export const readCsv = defineComponent({
  name: 'read-csv',
  title: 'CSV file',
  family: 'read',
  description: 'Reads delimited text.',
  aliases: ['tFileInputDelimited', 'Sequential File'],
  icon: 'file-text',
  settings,
  initial: { path: '', columns: [] },
  inputs: [],
  outputs: [OUT, REJECT],
  summary: ({ path }) => fileNameOf(path),

  resolve({ path, columns, sortedBy, ...options }, surroundings) {
    checkReaderColumns(surroundings, columns, sortedBy);

    return {
      shape: 'source',
      sequential: true,
      files: [path],
      outputs: { out: columns, reject: REJECT_COLUMNS },
      provides: { out: { kind: 'read', order: sortedBy }, reject: { kind: 'read' } },
      emit(emitter) {
        const reader = emitter.name();
        const out = emitter.output('out');
        const own = { node: emitter.node, path: emitter.text(path), columns: out.columns() };
        const onRow = takeReaderRows(emitter, reader, sortedBy);
        return {
          comment: `read ${path}`,
          setup: `const ${reader} = ${emitter.use('csvReader')}<${out.type}>(subjob, ${settingsObject(own, options)});`,
          drive: `await ${call(`${reader}.each`, 'stage', onRow, emitter.output('reject').handler)};`,
        };
      },
    };
  },
});
