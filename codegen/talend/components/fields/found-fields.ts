// What the readers of JSON, XML and workbooks share.

import { orElse } from '../../java/conversions.ts';
import { text, type JavaValue } from '../../java/values.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { defaultOf } from '../columns.ts';
import { fieldOf, type Field, type Reading } from './fields.ts';

/** `text` is null where nothing was found. That gives the column's default, as empty text does in all but a String. */
export function foundField(step: Step, column: TalendColumn, found: JavaValue, reading: Reading): Field {
  if (column.type === 'String')
    return { column, value: column.defaultValue === undefined ? found : orElse(found, defaultOf(step, column)) };
  const field = fieldOf(step, column, orElse(found, text('')), reading);
  // `(text ?? "") || null` says no more than this.
  const code = field.value.code.replace(`(${found.code} ?? "") || null`, () => `${found.code} || null`);
  return { ...field, value: { ...field.value, code } };
}
