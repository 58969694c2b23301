import { z } from 'zod';
import { defineComponent, OUT, REJECT } from '../component.ts';
import { encoding, fileColumn, fileNameOf, readPath, spellingSettings } from '../settings/file-settings.ts';
import { checkColumnPaths, jsonSettings } from '../settings/json-settings.ts';
import { fileReader } from './file-reader.ts';
import { ifMissing } from './if-missing.ts';
import { sortedBySetting } from './reader-columns.ts';

const settings = z.strictObject({
  path: readPath,
  ...jsonSettings,
  allowEmpty: z.boolean().optional().meta({
    title: 'Allow no records',
    description: 'Accepts a file that has nothing at the path of the records.',
    default: false,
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
