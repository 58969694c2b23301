import { z } from 'zod';
import { marked } from '../../model/setting-schemas.ts';
import { defineComponent, IN, REJECT, type Surroundings } from '../component.ts';
import { writePath } from '../settings/file-settings.ts';
import { flag, flagOn } from '../settings/flag.ts';
import { anyText, usesVariable } from '../settings/written-settings.ts';
import { fileNameOf } from '../summary-words.ts';
import { fileWriter } from './file-writer.ts';

const quoteCharacter = z.string().regex(/^[^\r\n]$/, 'must be one character');

const settings = z.strictObject({
  path: writePath,
  header: flagOn('Header', 'Writes the column names first.'),
  delimiter: anyText.optional().meta({
    title: 'Delimiter',
    description: 'Stands between fields. It may hold `${variable}`.',
    default: ',',
    editor: 'delimiter',
  }),
  excel: flag(
    'For Excel',
    'Writes a byte order mark and CRLF, and an apostrophe before text that could run as a formula.',
  ),
  quoting: z.enum(['needed', 'text', 'all', 'never', 'raw']).optional().meta({
    title: 'Quoting',
    description:
      'Which fields get quotes. With never, a value that holds the delimiter or a line end is a row error. With raw, it is written as it is.',
    default: 'needed',
    more: 'Quotes',
  }),
  quote: quoteCharacter.optional().meta({
    title: 'Quote',
    description: 'What encloses a field.',
    default: '"',
    more: 'Quotes',
    when: { quoting: ['needed', 'text', 'all'] },
  }),
  escape: z
    .enum(['doubled', 'backslash'])
    .optional()
    .meta({
      title: 'Escape',
      description: 'How a quoted field holds a quote. A backslash also stands before a backslash.',
      default: 'doubled',
      more: 'Quotes',
      when: { quoting: ['needed', 'text', 'all'] },
    }),
  bareHeader: flag('Bare header', 'The names get quotes only where they need them, whatever the quoting.', {
    more: 'Quotes',
    when: { header: [true], quoting: ['text', 'all'] },
  }),
  quotedNulls: flag(
    'Quoted nulls',
    'Writes null as empty text is written, for programs that want every field in quotes.',
    { more: 'Quotes', when: { nullValue: 'unset' } },
  ),
  lineEnd: z
    .enum(['lf', 'crlf'])
    .optional()
    .meta({
      title: 'Line end',
      description: 'Unless set: lf, or crlf for Excel.',
      more: 'Text',
      when: { recordEnd: 'unset' },
      unset: 'auto',
    }),
  recordEnd: anyText.optional().meta({
    title: 'Record end',
    description: 'Any other text to end each record with.',
    more: 'Text',
    when: { lineEnd: 'unset' },
  }),
  encoding: marked({ role: 'text' }).optional().meta({
    title: 'Encoding',
    description: 'Such as windows-1252 or utf-16le. A character that it lacks is a row error.',
    default: 'utf-8',
    more: 'Text',
    editor: 'encoding',
  }),
  unencodable: z.enum(['error', 'replace']).optional().meta({
    title: 'Missing characters',
    description: 'With replace, a character that the encoding lacks is written as a question mark.',
    default: 'error',
    more: 'Text',
  }),
  byteOrderMark: z.boolean().optional().meta({
    title: 'Byte order mark',
    description: 'Only Unicode encodings have one. Unless set, it is written for Excel, utf-16 and utf-32.',
    more: 'Text',
    editor: 'yes-no',
    unset: 'auto',
  }),
  nullValue: z
    .string()
    .regex(/^[^"\r\n]*$/, 'must have no quote or line end')
    .optional()
    .meta({
      title: 'Null marker',
      description: 'What null is written as, such as NULL. Unless set, nothing.',
      more: 'Values',
    }),
  decimalMark: z
    .enum(['.', ','])
    .optional()
    .meta({ title: 'Decimal mark', description: 'For decimals and doubles.', default: '.', more: 'Values' }),
  ifExists: z.enum(['replace', 'append', 'fail']).optional().meta({
    title: 'If the file exists',
    description: 'append adds the rows once the subjob has succeeded, with a header only if the file is empty.',
    default: 'replace',
    more: 'File',
  }),
  ifEmpty: z.enum(['write', 'no-file']).optional().meta({
    title: 'If there are no rows',
    description: 'With no-file, none is made, and one that would be replaced is removed.',
    default: 'write',
    more: 'File',
  }),
  rowsPerFile: z.int().min(1).optional().meta({
    title: 'Rows per file',
    description: 'Writes numbered files: out.csv becomes out0.csv, out1.csv and so on.',
    more: 'File',
  }),
});

function checkClashes(given: z.infer<typeof settings>, surroundings: Surroundings): void {
  const { delimiter = ',', quote = '"', recordEnd, encoding = 'utf-8' } = given;
  const isUnsafe = (mark: string) =>
    given.quoting !== 'raw' && !usesVariable(mark) && (mark === '' || mark.includes(quote));
  const isPrinted = given.path === '-' || given.path === '/dev/stdout';
  const clashes = [
    [
      'delimiter',
      isUnsafe(delimiter) || (given.quoting !== 'raw' && /["\r\n]/.test(delimiter)),
      'must be some text with no quote or line end, unless `quoting` is raw.',
    ],
    [
      'recordEnd',
      recordEnd !== undefined && (isUnsafe(recordEnd) || (given.quoting !== 'raw' && recordEnd === delimiter)),
      'must be some text with no quote, and not the delimiter, unless `quoting` is raw.',
    ],
    ['recordEnd', recordEnd !== undefined && given.lineEnd !== undefined, 'cannot be set together with `lineEnd`.'],
    ['nullValue', delimiter !== '' && given.nullValue?.includes(delimiter), 'holds the delimiter.'],
    ['quotedNulls', given.quotedNulls && given.nullValue !== undefined, 'cannot be set together with `nullValue`.'],
    [
      'byteOrderMark',
      given.byteOrderMark && !/^(utf|ucs|\$\{)/i.test(encoding),
      'is set, but only Unicode encodings have one.',
    ],
    ['rowsPerFile', isPrinted && given.rowsPerFile !== undefined, 'needs a file, not standard output.'],
    ['ifEmpty', isPrinted && given.ifEmpty === 'no-file', 'needs a file, not standard output.'],
  ] as const;
  for (const [setting, isWrong, message] of clashes) if (isWrong) surroundings.fault([setting], message);
}

export const writeCsv = defineComponent({
  name: 'write-csv',
  title: 'CSV file',
  family: 'write',
  description: 'Writes delimited text.',
  aliases: ['tFileOutputDelimited', 'Sequential File'],
  icon: 'file-output',
  settings,
  initial: { path: '' },
  inputs: [IN],
  outputs: [REJECT],
  summary: ({ path }) => fileNameOf(path),
  resolve(given, surroundings) {
    checkClashes(given, surroundings);
    const { delimiter, recordEnd, encoding, ...plain } = given;
    const traits = { formatsApart: true, texts: { delimiter, recordEnd, encoding } };
    return fileWriter('csvWriter', plain, surroundings, traits);
  },
});
