import { defineComponent, OUT, REJECT } from '../component.ts';
import { binaryReaderSettings } from '../settings/binary-settings.ts';
import { fileNameOf } from '../summary-words.ts';
import { fileReader } from './file-reader.ts';

export const readAvro = defineComponent({
  name: 'read-avro',
  title: 'Avro file',
  family: 'read',
  description: 'Reads an Avro object container file.',
  aliases: ['tAvroInput', 'File Connector'],
  icon: 'file-box',
  settings: binaryReaderSettings,
  initial: { path: '', columns: [] },
  inputs: [],
  outputs: [OUT, REJECT],
  summary: ({ path }) => fileNameOf(path),
  resolve: (given, surroundings) => fileReader('avroReader', given, surroundings),
});
