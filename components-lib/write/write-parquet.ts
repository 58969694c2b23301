import { z } from 'zod';
import { defineComponent, IN, REJECT } from '../component.ts';
import { timestampMark } from '../settings/binary-settings.ts';
import { writePath } from '../settings/file-settings.ts';
import { fileNameOf } from '../summary-words.ts';
import { fileWriter } from './file-writer.ts';

const settings = z.strictObject({
  path: writePath,
  compression: z.enum(['snappy', 'gzip', 'brotli', 'none']).optional().meta({
    title: 'Compression',
    description: 'Snappy is fast, and every tool reads it. Gzip and brotli make smaller files.',
    default: 'snappy',
  }),
  timestamps: timestampMark,
  rowGroupRows: z.int().min(1).optional().meta({
    title: 'Rows in a row group',
    description: 'A row group ends at this many rows, unless its size ends it sooner.',
    default: 1_000_000,
    more: 'Format',
  }),
  rowGroupMegabytes: z.int().min(1).max(1024).optional().meta({
    title: 'Megabytes in a row group',
    description: 'Measured before compression. One row group is held in memory.',
    default: 64,
    more: 'Format',
  }),
});

export const writeParquet = defineComponent({
  name: 'write-parquet',
  title: 'Parquet file',
  family: 'write',
  description: 'Writes a Parquet file, with statistics and page checksums.',
  aliases: ['tFileOutputParquet', 'File Connector', 'Data Set'],
  icon: 'columns-3',
  settings,
  initial: { path: '' },
  inputs: [IN],
  outputs: [REJECT],
  summary: ({ path }) => fileNameOf(path),
  resolve: (given, surroundings) => fileWriter('parquetWriter', given, surroundings),
});
