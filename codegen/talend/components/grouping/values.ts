// Small pieces of the expressions around an aggregate.

import { printed } from '../../java/column-values.ts';
import { orElse, textOrNull } from '../../java/conversions.ts';
import type { JavaScope } from '../../java/scope.ts';
import { template } from '../../java/typescript.ts';
import { computed, isWhole, text, type JavaValue } from '../../java/values.ts';
import type { TalendColumn } from '../../schema.ts';
import { Unconvertible } from '../../unconvertible.ts';

export function orZero(value: JavaValue): JavaValue {
  return orElse(value, computed(value.type === 'DecimalText' ? '"0"' : '0', value.type));
}

/** A value that `list` writes as `String.valueOf` does. */
export function listable(value: JavaValue): JavaValue {
  if (value.type === 'byte[]') throw new Unconvertible('It needs the text of a column of bytes, which is not known.');
  return isWhole(value) || value.type === 'Boolean' ? value : textOrNull(value);
}

/** As `listable`, but a date goes by its column's pattern. */
export function patterned(value: JavaValue, column: TalendColumn, scope: JavaScope): JavaValue {
  return column.type === 'Date' && column.pattern ? printed(value, column, { scope }) : listable(value);
}

/** A List, from its items with `, ` between them. */
export function bracketed(items: JavaValue): JavaValue {
  return computed(template(['[', orElse(items, text('')), ']']), 'List');
}
