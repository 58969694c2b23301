// Nothing is left out of a file in silence. Each of these is a note's text, or false.

import { showValue } from '../../../model/values/row-error.ts';
import type { CsvFormat } from '../csv-settings.ts';
import type { Layout } from '../layout/layout.ts';

export function skipped(count: number, noun: string, rest = ''): string | false {
  return count > 0 && `skipped ${count} ${noun}${count === 1 ? '' : 's'}${rest}`;
}

const TRAILING =
  'took the empty last field of each record for a trailing delimiter. Set "trailingDelimiter" to true if it is one, ' +
  'and to false if a value holds an unquoted delimiter';

export function topNotes(layout: Layout, { header, unitLines = 0 }: CsvFormat): (string | false)[] {
  return [
    skipped(layout.linesAboveHeader, 'line', header === false ? ' at the top' : ' above the header'),
    header !== false && skipped(unitLines, 'line', ' below the header'),
    layout.guessesTrailing === true && TRAILING,
  ];
}

export function footerNote(line: number, text: string): string | false {
  return text.trim() !== '' && `skipped the footer from line ${line} on: ${showValue(text.trim())}`;
}

export function footerLikeNote(line: number, text: string): string {
  return `line ${line} was read as a row, but looks like a footer: ${showValue(text)}. If it is one, set "footerLines"`;
}
