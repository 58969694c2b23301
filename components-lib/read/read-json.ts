import { z } from 'zod';
import { defineComponent, OUT, REJECT } from '../component.ts';
import { encoding, fileColumn, readPath, spellingSettings } from '../settings/file-settings.ts';
import { flag } from '../settings/flag.ts';
import { checkColumnPaths, jsonSettings } from '../settings/json-settings.ts';
import { fileNameOf } from '../summary-words.ts';
import { fileReader } from './file-reader.ts';
import { ifMissing } from './if-missing.ts';
import { sortedBySetting } from './reader-columns.ts';

const settings = z.strictObject({
  path: readPath,
  ...jsonSettings,
  allowEmpty: flag('Allow no records', 'Accepts a file that has nothing at the path of the records.', {
    more: 'Source',
  }),
  ifMissing,
  encoding,
  ...spellingSettings,
  fileColumn,
  sortedBy: sortedBySetting,
});

export const readJson = defineComponent({
  name: 'read-json',
  title: 'JSON file',
  family: 'read',
  description: 'Reads the records of a JSON document, or of JSON Lines.',
  aliases: ['tFileInputJSON', 'Hierarchical Data', 'JSON Lines', 'NDJSON'],
  icon: 'braces',
  settings,
  initial: { path: '', columns: [] },
  inputs: [],
  outputs: [OUT, REJECT],
  summary: ({ path }) => fileNameOf(path),
  resolve(given, surroundings) {
    checkColumnPaths(surroundings, given.columns, given.records);
    return fileReader('jsonReader', given, surroundings);
  },
});
