import { defineComponent, OUT, REJECT } from '../component.ts';
import { binaryReaderSettings } from '../settings/binary-settings.ts';
import { fileNameOf } from '../summary-words.ts';
import { fileReader } from './file-reader.ts';

export const readParquet = defineComponent({
  name: 'read-parquet',
  title: 'Parquet file',
  family: 'read',
  description: 'Reads the declared columns of a Parquet file.',
  aliases: ['tFileInputParquet', 'File Connector', 'Data Set'],
  icon: 'columns-3',
  settings: binaryReaderSettings,
  initial: { path: '', columns: [] },
  inputs: [],
  outputs: [OUT, REJECT],
  summary: ({ path }) => fileNameOf(path),
  resolve: (given, surroundings) => fileReader('parquetReader', given, surroundings),
});
