import { derived, namesOf } from '../../model/column-types.ts';
import { typeOf, type Column } from '../../model/values/column.ts';
import { patternFault } from '../../model/values/date-pattern.ts';
import { refuseRepeats } from '../column-checks.ts';
import type { Surroundings } from '../component.ts';

/** Checks the columns that a reader declares. */
export function checkReaderColumns(surroundings: Surroundings, columns: readonly Column[]): void {
  refuseRepeats(surroundings, namesOf(columns), (at) => ['columns', at, 'name']);
  for (const [at, column] of columns.entries()) {
    if (column.format === undefined) continue;
    const { kind } = typeOf(column);
    const isTemporal = kind === 'date' || kind === 'time' || kind === 'timestamp';
    const fault = isTemporal
      ? patternFault(column.format, kind)
      : `is a date pattern, but the column is ${column.type}`;
    if (fault !== undefined) surroundings.fault(['columns', at, 'format'], `${fault.replace(/\.$/, '')}.`);
  }
}

/** What a file reader says about a record that it cannot read. */
export const REJECT_COLUMNS: readonly Column[] = [
  derived('file', 'string'),
  derived('line', 'int'),
  derived('column', 'string', true),
  derived('error', 'string'),
  derived('text', 'string'),
];
