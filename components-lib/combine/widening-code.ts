// The code that takes values into columns which are wide enough for those of several links.

import { columnNamed, wholeDigits } from '../../model/column-types.ts';
import { typeOf, type Column } from '../../model/values/column.ts';
import { call, literal, member } from '../code.ts';
import type { InputLink } from '../component.ts';
import type { Emitter } from '../emitter.ts';

/** A value on its way into a widened column. It needs a check only where widening ran out of digits. */
export function intoWidened(emitter: Emitter, value: string, from: Column, to: Column): string {
  const type = typeOf(to);
  if (type.kind !== 'decimal' || wholeDigits(typeOf(from)) <= wholeDigits(type)) return value;
  return call(emitter.use('fitDecimal'), value, literal({ column: to.name, ...type, kind: undefined }), emitter.node);
}

/** The members of a row with these columns, each from the link's column of its name. */
export function widenedMembers(emitter: Emitter, link: InputLink, columns: readonly Column[]): [string, string][] {
  const { row } = emitter.input(link.name);
  return columns.map((column) => [
    column.name,
    intoWidened(emitter, member(row, column.name), columnNamed(link.columns, column.name), column),
  ]);
}
