// tNormalize.

import { call, literal, member } from '../../../../components-lib/code.ts';
import { namesOf } from '../../../../model/column-types.ts';
import { translateRegex } from '../../java/patterns.ts';
import type { Step, Tail } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { inputValue, keepsSchema, sourceColumn } from '../columns.ts';
import { trimmed } from '../fields/fields.ts';
import { characterSetting } from '../fields/file-marks.ts';
import { mapColumn, mapNode } from '../reshape.ts';

export function tNormalize(step: Step): void {
  const { settings } = step;
  const source = sourceColumn(step, 'NORMALIZE_COLUMN');
  const separator = step.constant(settings.raw('ITEMSEPARATOR', '","'));
  const isCsv = settings.flag('CSV_OPTION');
  const discards = settings.flag('DISCARD_TRAILING_EMPTY_STR', true);
  // Before there was a switch for trimming, the other one meant just that with CSV options.
  const meansTrim = isCsv && settings.raw('TRIM') === '';
  const trims = meansTrim ? discards : settings.flag('TRIM');
  const items = (isCsv ? splitAsCsv : splitByRegex)(step, source, separator, discards && !meansTrim);
  const columns = step.columns().map((column) => {
    const value = inputValue(step, items.link, column);
    return mapColumn(column, trims && column.name === source ? trimmed(value) : value);
  });
  const rows = trims || !keepsSchema(step) ? items.into(mapNode(columns), 'values') : items;
  (settings.flag('DEDUPLICATE') ? rows.into({ component: 'dedupe', keys: namesOf(columns) }, 'distinct') : rows).give();
}

function splitByRegex(step: Step, column: string, separator: string, dropsEmptyEnd: boolean): Tail {
  const regex = translateRegex(separator);
  if (new RegExp(regex, 'u').test('') || /\(\?<?[=!]/.test(regex)) {
    throw new Unconvertible(`Its separator \`${separator}\` is a regular expression that can match no text at all.`);
  }
  const isPlain = /^(?:[^\\^$.*+?()[\]{}|]|\\[^\w\s])+$/.test(separator);
  return step.from().into({
    component: 'split-to-rows',
    column,
    ...(isPlain ? { by: 'delimiter', delimiter: separator.replace(/\\(.)/g, '$1') } : { by: 'regex-delimiter', regex }),
    columns: [{ name: column, type: 'string', nullable: true }],
    keepEmpty: true,
    ...(dropsEmptyEnd && { skipEmptyEnd: true, ifNone: 'keep-null' }),
  });
}

function splitAsCsv(step: Step, column: string, separator: string, dropsEmptyEnd: boolean): Tail {
  const quote = characterSetting(step, 'TEXT_ENCLOSURE');
  const escape = step.settings.raw('ESCAPE_CHAR') === 'ESCAPE_MODE_BACKSLASH' ? 'backslash' : 'doubled';
  if (separator.length !== 1) throw new Unconvertible('With CSV options, its separator must be one character.');
  if (quote === '' && escape === 'backslash')
    throw new Unconvertible('It has an escape character, but no text enclosure.');
  const input = step.from();
  const list = call(
    'Talend.csvItems',
    member(input.link, column),
    ...[separator, quote || 'none', escape, dropsEmptyEnd].map(literal),
  );
  const columns = namesOf(step.input().columns).map((name) =>
    name === column ? { name, type: 'string', value: list } : { name, value: member(input.link, name) },
  );
  return input.into(mapNode(columns), 'items').into({
    component: 'split-to-rows',
    column,
    by: 'json',
    columns: [{ name: column, from: '@', type: 'string', nullable: true }],
    ifNone: 'drop',
  });
}
