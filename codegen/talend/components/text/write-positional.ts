// tFileOutputPositional. Talend cuts and centres text, which `write-fixed-width` never does, so a map shapes the fields.

import { call, literal } from '../../../../components-lib/code.ts';
import { fittedText } from '../../../../model/values/java/fitted-text.ts';
import { printed } from '../../java/column-values.ts';
import { textOrNull } from '../../java/conversions.ts';
import { isPrimitive } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { inputValue } from '../columns.ts';
import { encodingOf, numberMarks } from '../fields/file-marks.ts';
import { textSetting } from '../setting-values.ts';
import { isOneBytePerCharacter, paddingOf, sideOf, tableSizes } from './positions.ts';
import { recordEndSettings, writeText } from './write-text.ts';

export function tFileOutputPositional(step: Step): void {
  const { settings } = step;
  if (settings.flag('USE_BYTE') && !isOneBytePerCharacter(encodingOf(step))) {
    throw new Unconvertible('It counts bytes, in an encoding with longer characters.');
  }
  const formats = settings.table('FORMATS');
  const sizes = tableSizes(step, formats);
  const hasHeader = settings.flag('INCLUDEHEADER');
  const marks = numberMarks(step);
  const texts = step.columns().map((column, at) => {
    const [format, width = Infinity] = [formats[at], sizes[at]];
    if (format === undefined || width === Infinity || width === 0)
      throw new Unconvertible(`\`${column.name}\` has no size.`);
    const shape = [width, paddingOf(step, format), sideOf(format.ALIGN), sideOf(format.KEEP ?? "'A'")] as const;
    const value = inputValue(step, step.input().name, column);
    // Talend gives a primitive no marks here.
    const options = { ...(!isPrimitive(column) && marks), scope: step.scope() };
    const hasNoPattern = value.type === 'Date' && column.pattern === undefined;
    const text = hasNoPattern ? textOrNull(value) : printed(value, column, options);
    const name = hasHeader ? fittedText(column.name, ...shape) : column.name;
    return { name, type: 'string', value: call('Talend.fit', text.code, ...shape.map(literal)) };
  });
  if (new Set(texts.map(({ name }) => name)).size < texts.length)
    throw new Unconvertible('Two names in its header are cut to the same text.');
  const recordEnd = recordEndSettings(textSetting(step, 'ROWSEPARATOR', '"\\n"'));
  writeText(step, { ...(!hasHeader && { header: false }), delimiter: '', ...recordEnd, quoting: 'raw' }, texts);
}
