// What Talend's writers of text share: the text of each row, the file, and the rows that go on.

import type { JobNode } from '../../../../model/job.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { requireColumns } from '../columns.ts';
import { encodingOf } from '../fields/file-marks.ts';
import { intoWriter } from '../fields/into-writer.ts';
import type { MapColumn } from '../reshape.ts';
import { countSetting } from '../setting-values.ts';

const BUFFERING = ['CREATE', 'FLUSHONROW', 'ROW_MODE'];

/** `texts` are made from the input's link. Without them, its columns are written as they are. */
export function writeText(step: Step, format: object, texts?: readonly MapColumn[]): void {
  intoWriter(step, writerNode(step, format), 'text', texts);
}

function writerNode(step: Step, format: object): JobNode {
  const { settings } = step;
  settings.ignore(...BUFFERING);
  requireColumns(step.columns());
  if (settings.flag('USESTREAM')) throw new Unconvertible('It writes to a Java stream. Give a writer a file.');
  const appends = settings.flag('APPEND');
  const rowsPerFile = settings.flag('SPLIT') ? countSetting(step, 'SPLIT_EVERY', '1000') : undefined;
  if (settings.flag('SPLIT') && (typeof rowsPerFile !== 'number' || rowsPerFile < 1)) {
    throw new Unconvertible('The number of rows in each of its files must be fixed here.');
  }
  if (settings.flag('COMPRESS') && !appends && rowsPerFile === undefined) {
    throw new Unconvertible('It writes a zip archive. A path that ends in .gz is compressed with gzip.');
  }
  const path = step.path(settings.raw('FILENAME'));
  if (/\.gz$/i.test(path))
    throw new Unconvertible('Its file name ends in .gz, which here is compressed, and in Talend is not.');
  const mustBeNew = settings.flag('FILE_EXIST_EXCEPTION');
  const encoding = encodingOf(step);
  return {
    component: 'write-csv',
    path,
    ...format,
    ...encodingSettings(encoding),
    ...((appends || mustBeNew) && { ifExists: appends ? 'append' : 'fail' }),
    ...(settings.flag('DELETE_EMPTYFILE') && { ifEmpty: 'no-file' }),
    ...(rowsPerFile !== undefined && { rowsPerFile }),
  };
}

function encodingSettings(encoding: string): object {
  if (/^utf-?8$/i.test(encoding)) return {};
  // Java's UTF-16 has the high byte first.
  if (/^utf-?16$/i.test(encoding)) return { encoding: 'UTF-16BE', byteOrderMark: true };
  if (/^utf-?32$/i.test(encoding)) return { encoding: 'UTF-32BE' };
  return { encoding, unencodable: 'replace' };
}

export function recordEndSettings(recordEnd: string): object {
  return recordEnd === '\n' ? {} : recordEnd === '\r\n' ? { lineEnd: 'crlf' } : { recordEnd };
}
