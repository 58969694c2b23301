// What Talend's writers of text share: the text of each row, the file, and the rows that go on.

import type { JobNode } from '../../../../model/job.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { encodingOf } from '../fields/file-marks.ts';
import { countSetting } from '../setting-values.ts';
import { copiedColumns, keepsSchema, type MapColumn } from './map-columns.ts';

const BUFFERING = ['CREATE', 'FLUSHONROW', 'ROW_MODE'];

/** `texts` are made from the input's link. Without them, its columns are written as they are. */
export function writeText(step: Step, format: object, texts?: readonly MapColumn[]): void {
  const writer = writerNode(step, format);
  const input = step.from();
  const passesOn = step.outputs('FLOW').length > 0;
  if (texts === undefined && keepsSchema(step) && !passesOn) {
    input.into(writer);
    return;
  }
  const rows = { name: 'out', columns: texts && !passesOn ? [] : copiedColumns(step, input.link) };
  const outputs = texts ? [{ name: 'text', columns: texts }, ...(passesOn ? [rows] : [])] : [rows];
  const map = input.into({ component: 'map', outputs }, 'text');
  map.into(writer);
  if (passesOn) map.port('out').give();
}

function writerNode(step: Step, format: object): JobNode {
  const { settings } = step;
  settings.ignore(...BUFFERING);
  if (step.columns().length === 0) throw new Unconvertible('It has no columns.');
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
