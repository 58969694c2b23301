import { z } from 'zod';
import { defineComponent, IN, REJECT } from '../component.ts';
import { delimiter, fileNameOf, writePath } from '../file-settings.ts';
import { fileWriter } from './file-writer.ts';

const settings = z.strictObject({
  path: writePath,
  header: z
    .boolean()
    .optional()
    .meta({ title: 'Header', description: 'Writes the column names first.', default: true }),
  delimiter: delimiter.optional().meta({ title: 'Delimiter', description: 'Stands between fields.', default: ',' }),
  excel: z.boolean().optional().meta({
    title: 'For Excel',
    description: 'Writes a byte order mark and CRLF, and an apostrophe before text that could run as a formula.',
    default: false,
  }),
  quoting: z.enum(['needed', 'text', 'all', 'never']).optional().meta({
    title: 'Quoting',
    description: 'Which fields get quotes. With never, a value that holds the delimiter or a line end is a row error.',
    default: 'needed',
  }),
  lineEnd: z
    .enum(['lf', 'crlf'])
    .optional()
    .meta({ title: 'Line end', description: 'Unless set: lf, or crlf for Excel.' }),
  encoding: z.string().min(1).optional().meta({
    title: 'Encoding',
    description: 'Such as windows-1252 or utf-16le. A character that it lacks is a row error.',
    default: 'utf-8',
  }),
  byteOrderMark: z.boolean().optional().meta({
    title: 'Byte order mark',
    description: 'Only Unicode encodings have one. Unless set, it is written for Excel, utf-16 and utf-32.',
  }),
  nullValue: z
    .string()
    .regex(/^[^"\r\n]*$/, 'must have no quote or line end')
    .optional()
    .meta({ title: 'Null marker', description: 'What null is written as, such as NULL. Unless set, nothing.' }),
  decimalMark: z
    .enum(['.', ','])
    .optional()
    .meta({ title: 'Decimal mark', description: 'For decimals and doubles.', default: '.' }),
});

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
    if (given.nullValue?.includes(given.delimiter ?? ',')) surroundings.fault(['nullValue'], 'holds the delimiter.');
    if (given.byteOrderMark && !/^(utf|ucs)/i.test(given.encoding ?? 'utf-8')) {
      surroundings.fault(['byteOrderMark'], 'is set, but only Unicode encodings have one.');
    }
    return fileWriter('csvWriter', given, surroundings, { hasRejectPort: true, formatsApart: true });
  },
});
