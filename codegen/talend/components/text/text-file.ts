// Reads a file's records as text, the way all of Talend's readers of text do.

import type { Column } from '../../../../model/values/column.ts';
import { offer, rowsOn } from '../../control/offers.ts';
import type { Step, Tail } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { requireColumns } from '../columns.ts';
import { encodingOf, type DelimitedMarks } from '../fields/file-marks.ts';
import { countSetting } from '../setting-values.ts';

export interface TextFile extends DelimitedMarks {
  readonly columns: readonly Column[];
  readonly failsIfMissing: boolean;
  /** Empty records that are skipped do not count towards the header. */
  readonly skipsEmptyFirst?: boolean;
}

export function readTextFile(
  step: Step,
  { columns, delimiter, recordEnd, quote, escape, failsIfMissing, skipsEmptyFirst }: TextFile,
): Tail {
  const { settings } = step;
  if (settings.flag('UNCOMPRESS')) throw new Unconvertible('It reads a zip archive. Unpack that first, or use gzip.');
  if (settings.flag('RANDOM')) throw new Unconvertible('It reads random rows. Put a `sample` after a reader.');
  if (recordEnd === '') throw new Unconvertible('Its row separator is empty.');
  requireColumns(columns);
  const path = step.path(settings.raw('FILENAME'));
  if (path.includes('*'))
    throw new Unconvertible('Its file name has a `*`, which here stands for many files, and in Talend does not.');
  const [header, footerLines, count] = ['HEADER', 'FOOTER', 'LIMIT'].map((name) => countSetting(step, name));
  const skipsEmpty = settings.flag('REMOVE_EMPTY_ROW', true);
  const [skipLines, offset] = skipsEmptyFirst && skipsEmpty ? [0, header] : [header, 0];
  const endsAtAnyLine = recordEnd === '\n' || (quote !== undefined && /^\r/.test(recordEnd));
  const records = step.add({
    component: 'read-csv',
    path,
    literal: true,
    delimiter,
    ...(!endsAtAnyLine && { recordEnd }),
    ...(quote !== '"' && { quote: quote === undefined || quote === '' ? 'none' : quote }),
    ...(escape && { escape }),
    encoding: encodingOf(step),
    ...(Boolean(skipLines) && { skipLines }),
    ...(Boolean(footerLines) && { footerLines }),
    ...(!skipsEmpty && { skipEmpty: false }),
    ragged: true,
    ...(!failsIfMissing && { ifMissing: 'no-rows' }),
    columns,
  });
  const limit = { ...(count !== undefined && { count }), ...(Boolean(offset) && { offset }) };
  const rows = Object.keys(limit).length > 0 ? records.into({ component: 'limit', ...limit }, 'limit') : records;
  return {
    ...rows,
    into(...next) {
      // Talend counts the records that it drops, too.
      offer(step, 'NB_LINE', rowsOn(rows.link));
      return rows.into(...next);
    },
  };
}
