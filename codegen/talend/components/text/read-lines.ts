// The readers that take a record whole: tFileInputFullRow, tFileInputPositional and tFileInputRegex.

import { member } from '../../../../components-lib/code.ts';
import { derived } from '../../../../model/column-types.ts';
import { translateRegex } from '../../java/patterns.ts';
import { computed } from '../../java/values.ts';
import type { Step, Tail } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { fieldOf, isTrimmed, textOrDefault, trimmed } from '../fields/fields.ts';
import { bytesEncoding, encodingOf, numberMarks } from '../fields/file-marks.ts';
import { giveFields, hasRejects } from '../fields/give-fields.ts';
import { textSetting } from '../setting-values.ts';
import { isOneBytePerCharacter, patternSizes, sliceOf, spansOf, tableSizes, unpadded } from './positions.ts';
import { readTextFile, type TextFile } from './text-file.ts';

function readRecords(step: Step, name: string, ways: Pick<TextFile, 'failsIfMissing' | 'skipsEmptyFirst'>): Tail {
  const recordEnd = textSetting(step, 'ROWSEPARATOR', '"\\n"');
  return readTextFile(step, { delimiter: '', recordEnd, columns: [derived(name, 'string')], ...ways });
}

export function tFileInputFullRow(step: Step): void {
  const [column, other] = step.columns();
  if (column?.type !== 'String' || other) throw new Unconvertible('Its schema must be one column of text.');
  readRecords(step, column.name, { failsIfMissing: true }).give();
}

export function tFileInputPositional(step: Step): void {
  const { settings } = step;
  settings.ignore('PROCESS_LONG_ROW');
  const units = settings.flag('USE_BYTE') ? 'BYTES' : settings.raw('PATTERN_UNITS');
  if (units === 'BYTES' && !isOneBytePerCharacter(encodingOf(step))) {
    throw new Unconvertible('It counts bytes, in an encoding with longer characters. Use `read-fixed-width`.');
  }
  const formats = settings.flag('ADVANCED_OPTION') ? settings.table('FORMATS') : undefined;
  const spans = spansOf(formats ? tableSizes(step, formats) : patternSizes(step));
  const reading = { ...numberMarks(step), strictDates: settings.flag('CHECK_DATE') };
  const pipe = readRecords(step, 'record', { failsIfMissing: settings.flag('DIE_ON_ERROR') });
  giveFields(step, { pipe, names: ['record'], role: 'values' }, (link) => ({
    fields: step.columns().map((column, at) => {
      const cut = unpadded(step, sliceOf(member(link, 'record'), spans[at], units === 'RARE_SYMBOLS'), formats?.[at]);
      const trims = isTrimmed(step, at, true);
      const trimsLate = !trims && !formats && !settings.flag('ADVANCED_SEPARATOR') && column.type !== 'byte[]';
      const own = { ...column, defaultValue: undefined };
      return fieldOf(step, own, trims ? trimmed(cut) : cut, { ...reading, trimsLate, encoding: bytesEncoding(step) });
    }),
  }));
}

export function tFileInputRegex(step: Step): void {
  const { settings } = step;
  const regex = `/${translateRegex(step.constant(settings.raw('REGEX')))}/u`;
  // Such a record never fails the job.
  const dropsMismatches = (settings.flag('IGNORE_ERROR_MESSAGE') && !hasRejects(step)) || settings.flag('DIE_ON_ERROR');
  const records = readRecords(step, 'record', { failsIfMissing: true, skipsEmptyFirst: true });
  const pipe = dropsMismatches
    ? records.into({ component: 'filter', condition: `${regex}.test(row.record)` }, 'matches')
    : records;
  giveFields(step, { pipe, names: ['record'], role: 'values' }, (link) => {
    const record = member(link, 'record');
    const fault = `vars.match === null ? "Line doesn't match: " + ${record} : null`;
    return {
      vars: [{ name: 'match', value: `${regex}.exec(${record})` }],
      mismatch: dropsMismatches ? undefined : { fault, hasLine: true },
      fields: step.columns().map((column, at) => {
        const group = `vars.match?.[${at + 1}]`;
        if (column.type === 'String') return textOrDefault(step, column, computed(group, 'String', true));
        return fieldOf(step, column, computed(`${group} ?? ""`, 'String'), { encoding: bytesEncoding(step) });
      }),
    };
  });
}
