import { z } from 'zod';
import { columnList } from '../../model/setting-schemas.ts';
import { defineComponent, OUT, REJECT } from '../component.ts';
import { encoding, fileColumn, fileNameOf, readPath, spellingSettings } from '../file-settings.ts';
import { fileReader } from './file-reader.ts';
import { ifMissing } from './if-missing.ts';
import { sortedBySetting } from './reader-columns.ts';

const lineCount = z.int().min(0).optional();

/** Letters and backslashes are refused in a longer one, where they are likelier a way to write "tab". */
const delimiter = z
  .string()
  .regex(
    /^(?:[^"\r\n]|[^"\r\n\\\p{L}]{2,8})$/u,
    'must be one character, or a few signs such as ||, and no quote or line end',
  );

const settings = z.strictObject({
  path: readPath,
  columns: columnList.meta({ title: 'Columns', description: 'Found in the header by name. Others are left out.' }),
  header: z.boolean().optional().meta({
    title: 'Header',
    description: 'Without a header, columns are taken by position.',
    default: true,
  }),
  delimiter: delimiter.optional().meta({ title: 'Delimiter', description: 'Detected, unless it is set.' }),
  trailingDelimiter: z.boolean().optional().meta({
    title: 'Trailing delimiter',
    description: 'Whether every record ends with a delimiter. Detected, unless it is set.',
  }),
  quote: z.enum(['"', "'", 'none']).optional().meta({
    title: 'Quote',
    description: 'What encloses a field. Unless set: the double quote, or the one that the header has.',
  }),
  escape: z.enum(['doubled', 'backslash']).optional().meta({
    title: 'Escape',
    description: 'How a field holds a quote. With backslash, `\\t`, `\\n` and `\\N` are read as databases dump them.',
    default: 'doubled',
  }),
  encoding,
  skipLines: lineCount.meta({
    title: 'Lines to skip',
    description: 'Lines at the top, such as titles. Those above a header are skipped anyway.',
    default: 0,
  }),
  unitLines: lineCount.meta({
    title: 'Lines below the header',
    description: 'Lines to skip there. Unless set, a line of units is skipped if it cannot be a row.',
  }),
  footerLines: lineCount.meta({
    title: 'Footer lines',
    description: 'Lines to skip at the end. Unless set, totals and row counts are skipped if they cannot be rows.',
  }),
  comment: z
    .string()
    .regex(/^[^\r\n]+$/, 'must be some text on one line')
    .optional()
    .meta({ title: 'Comment mark', description: 'Lines that start with this, such as #, are skipped and counted.' }),
  skipEmpty: z.boolean().optional().meta({
    title: 'Skip empty records',
    description: 'Skips and counts records whose fields are all empty.',
    default: true,
  }),
  ...spellingSettings,
  quotedNulls: z.boolean().optional().meta({
    title: 'Quoted nulls',
    description: 'For files that quote every field: empty text and null markers are null even in quotes.',
    default: false,
  }),
  serialDates: z.enum(['1900', '1904']).optional().meta({
    title: 'Serial dates',
    description: "Reads numbers such as 45322 as a spreadsheet's dates. 1900 is the usual system.",
  }),
  fileColumn,
  ifMissing,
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
  resolve: (given, surroundings) => ({
    ...fileReader('csvReader', given, surroundings),
    // A claimed order is verified from each row to the next.
    inPool: given.sortedBy === undefined ? 'reads-parts' : undefined,
  }),
});
