import { z } from 'zod';
import { columnList, marked } from '../../model/setting-schemas.ts';
import { defineComponent, OUT, REJECT, type Surroundings } from '../component.ts';
import { encoding, fileColumn, readPath, spellingSettings } from '../settings/file-settings.ts';
import { flag, flagOn } from '../settings/flag.ts';
import { anyText, usesVariable, wholeNumber } from '../settings/written-settings.ts';
import { fileNameOf } from '../summary-words.ts';
import { fileReader } from './file-reader.ts';
import { ifMissing } from './if-missing.ts';
import { sortedBySetting } from './reader-columns.ts';

const lineCount = wholeNumber(0).optional();

/** Letters and backslashes are refused in a longer one, where they are likelier a way to write "tab". */
const USUAL_DELIMITER = /^(?:[^"\r\n]|[^"\r\n\\\p{L}]{2,8})$/u;

const settings = z.strictObject({
  path: readPath,
  columns: columnList.meta({ title: 'Columns', description: 'Found in the header by name. Others are left out.' }),
  header: flagOn('Header', 'Without a header, columns are taken by position.', { when: { literal: [false] } }),
  delimiter: anyText
    .optional()
    .meta({ title: 'Delimiter', description: 'Detected, unless it is set.', editor: 'delimiter', unset: 'detected' }),
  trailingDelimiter: z
    .boolean()
    .optional()
    .meta({
      title: 'Trailing delimiter',
      description: 'Whether every record ends with a delimiter. Detected, unless it is set.',
      more: 'Layout',
      when: { literal: [false] },
      editor: 'yes-no',
      unset: 'detected',
    }),
  quote: z
    .string()
    .regex(/^(?:[^\r\n]|none)$/, 'must be one character, or none')
    .optional()
    .meta({
      title: 'Quote',
      description: 'What encloses a field, or none. Unless set: the double quote, or the one that the header has.',
      more: 'Layout',
      unset: 'detected',
    }),
  escape: z.enum(['doubled', 'backslash']).optional().meta({
    title: 'Escape',
    description: 'How a field holds a quote. With backslash, `\\t`, `\\n` and `\\N` are read as databases dump them.',
    default: 'doubled',
    more: 'Layout',
  }),
  encoding: marked({ role: 'text' })
    .optional()
    .meta(encoding.meta() ?? {}),
  skipLines: lineCount.meta({
    title: 'Lines to skip',
    description: 'Lines at the top, such as titles. Those above a header are skipped anyway.',
    default: 0,
    more: 'Lines to skip',
  }),
  unitLines: z
    .int()
    .min(0)
    .optional()
    .meta({
      title: 'Lines below the header',
      description: 'Lines to skip there. Unless set, a line of units is skipped if it cannot be a row.',
      more: 'Lines to skip',
      when: { literal: [false] },
      unset: 'detected',
    }),
  footerLines: lineCount.meta({
    title: 'Footer lines',
    description: 'Lines to skip at the end. Unless set, totals and row counts are skipped if they cannot be rows.',
    more: 'Lines to skip',
    unset: 'detected',
  }),
  comment: z
    .string()
    .regex(/^[^\r\n]+$/, 'must be some text on one line')
    .optional()
    .meta({
      title: 'Comment mark',
      description: 'Lines that start with this, such as #, are skipped and counted.',
      more: 'Lines to skip',
      when: { literal: [false] },
    }),
  skipEmpty: flagOn('Skip empty records', 'Skips and counts records whose fields are all empty.', {
    more: 'Lines to skip',
  }),
  ...spellingSettings,
  quotedNulls: flag(
    'Quoted nulls',
    'For files that quote every field: empty text and null markers are null even in quotes.',
    { more: 'Values', when: { literal: [false] } },
  ),
  serialDates: z
    .enum(['1900', '1904'])
    .optional()
    .meta({
      title: 'Serial dates',
      description: "Reads numbers such as 45322 as a spreadsheet's dates. 1900 is the usual system.",
      more: 'Values',
      when: { literal: [false] },
      unset: 'off',
    }),
  literal: flag('Literal', 'Cuts the file just as the settings say, and detects no layout. Columns go by position.', {
    more: 'Without detection',
  }),
  recordEnd: marked({ role: 'text' })
    .optional()
    .meta({
      title: 'Record end',
      description: 'With literal: the text that ends a record. Unless set, any line end.',
      more: 'Without detection',
      when: { literal: [true] },
    }),
  ragged: flag('Ragged records', 'With literal: missing fields are null or empty, and what is too much is left out.', {
    more: 'Without detection',
    when: { literal: [true] },
  }),
  fileColumn,
  ifMissing,
  sortedBy: sortedBySetting,
});

type Settings = z.infer<typeof settings>;

const DETECTING = ['trailingDelimiter', 'unitLines', 'comment', 'quotedNulls', 'serialDates'] as const;

function detectingReader(given: Settings, surroundings: Surroundings) {
  const { delimiter = ',', quote = '"' } = given;
  const needsLiteral = {
    recordEnd: given.recordEnd !== undefined,
    ragged: given.ragged === true,
    quote: !['"', "'", 'none'].includes(quote),
    skipLines: usesVariable(given.skipLines),
    footerLines: usesVariable(given.footerLines),
    encoding: usesVariable(given.encoding),
  };
  for (const [setting, isWrong] of Object.entries(needsLiteral)) {
    if (isWrong) surroundings.fault([setting], 'has a value that needs `"literal": true`.');
  }
  if (!USUAL_DELIMITER.test(delimiter) || usesVariable(delimiter)) {
    surroundings.fault(['delimiter'], 'must be one character, or a few signs such as ||, and no quote or line end.');
  }
  const known = { ...given, literal: undefined, ragged: undefined };
  return {
    ...fileReader('csvReader', known, surroundings),
    // A claimed order is verified from each row to the next.
    inPool: given.sortedBy === undefined ? ('reads-parts' as const) : undefined,
  };
}

function literalReader(given: Settings, surroundings: Surroundings) {
  for (const setting of DETECTING) {
    if (given[setting] !== undefined) surroundings.fault([setting], 'means nothing with `literal`. Remove it.');
  }
  if (given.header) surroundings.fault(['header'], 'is not read with `literal`. Pass over it with `skipLines`.');
  const { delimiter, recordEnd, encoding, skipLines, footerLines, ...rest } = given;
  const texts = {
    delimiter,
    recordEnd,
    encoding,
    skipLines: skipLines?.toString(),
    footerLines: footerLines?.toString(),
  };
  const known = { ...rest, header: undefined };
  return fileReader('csvReader', known, surroundings, texts);
}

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
  resolve: (given, surroundings) => (given.literal ? literalReader : detectingReader)(given, surroundings),
});
