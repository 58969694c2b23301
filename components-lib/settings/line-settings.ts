// What the components share that take a file line by line.

import { z } from 'zod';

/** Far above any real layout, and low enough that a slip of the finger cannot exhaust memory. */
const MAX_POSITION = 1_000_000;
const MAX_FOOTER_LINES = 10_000;

export const position = z.int().min(1).max(MAX_POSITION);

export const skippedLines = {
  skipLines: z.int().min(0).optional().meta({
    title: 'Lines above',
    description: 'How many lines to leave out at the start of each file.',
    default: 0,
  }),
  footerLines: z.int().min(0).max(MAX_FOOTER_LINES).optional().meta({
    title: 'Lines below',
    description: 'How many lines to leave out at the end of each file.',
    default: 0,
  }),
};

export const lineEnd = z
  .enum(['lf', 'crlf'])
  .optional()
  .meta({ title: 'Line end', description: 'Windows programs may want crlf.', default: 'lf' });

export const count = z.enum(['characters', 'bytes']).optional().meta({
  title: 'Widths count',
  description: 'Characters, unless it is set. It matters only for letters such as é, in an encoding such as UTF-8.',
});

export const impliedDecimals = z
  .int()
  .min(0)
  .max(38)
  .optional()
  .describe('The last digits are decimals, with no point before them: with 2, 001250 is 12.50.');
