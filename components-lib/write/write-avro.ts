import { z } from 'zod';
import { defineComponent, IN, REJECT } from '../component.ts';
import { timestampMark } from '../settings/binary-settings.ts';
import { writePath } from '../settings/file-settings.ts';
import { fileNameOf } from '../summary-words.ts';
import { fileWriter } from './file-writer.ts';

const RECORD_NAME = /^([A-Za-z_]\w*\.)*(?!(null|boolean|int|long|float|double|bytes|string)$)[A-Za-z_]\w*$/;

const settings = z.strictObject({
  path: writePath,
  compression: z.enum(['deflate', 'snappy', 'none']).optional().meta({
    title: 'Compression',
    description: 'Every tool reads deflate. Snappy is faster, and adds a checksum to each block.',
    default: 'deflate',
  }),
  timestamps: timestampMark,
  recordName: z
    .string()
    .regex(RECORD_NAME, 'must be a name such as Order or shop.sales.Order, and not that of a type')
    .optional()
    .meta({
      title: 'Record name',
      description: 'The name of the record in the schema, after its namespace if it has one.',
      default: 'Row',
      more: 'Format',
    }),
});

export const writeAvro = defineComponent({
  name: 'write-avro',
  title: 'Avro file',
  family: 'write',
  description: 'Writes an Avro object container file.',
  aliases: ['tAvroOutput', 'File Connector'],
  icon: 'file-box',
  settings,
  initial: { path: '' },
  inputs: [IN],
  outputs: [REJECT],
  summary: ({ path }) => fileNameOf(path),
  resolve: (given, surroundings) => fileWriter('avroWriter', given, surroundings),
});
