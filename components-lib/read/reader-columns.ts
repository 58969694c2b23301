import { derived, firstRepeat, namesOf } from '../../model/column-types.ts';
import type { SortKey } from '../../model/order.ts';
import { columnList, marked, sortKeys } from '../../model/setting-schemas.ts';
import { suggest } from '../../model/suggest.ts';
import { nameInSource, typeOf, type Column } from '../../model/values/column.ts';
import { patternFault } from '../../model/values/date-pattern.ts';
import { call, settingsObject } from '../code.ts';
import { refuseRepeats } from '../column-checks.ts';
import type { Surroundings } from '../component.ts';
import type { Emitter } from '../emitter.ts';

export const sortedBySetting = sortKeys(marked({ role: 'own-column' }))
  .optional()
  .meta({
    title: 'Sorted by',
    description: 'The order that the rows come in. It is verified while reading.',
    more: 'Source',
  });

/** A column that is found by its place, and so has no name in the source. */
export const positionalColumn = columnList.element.omit({ from: true });

/** The function that a reader gives its rows to. */
export function takeReaderRows(
  emitter: Emitter,
  reader: string,
  sortedBy: readonly SortKey[] | undefined,
  port = 'out',
): string {
  const out = emitter.output(port);
  const take = out.handler ?? emitter.use('ignore');
  if (sortedBy === undefined) return take;
  const claim = settingsObject({ node: emitter.node, columns: out.columns() }, { sortedBy });
  return call(emitter.use('verifySortedBy'), reader, claim, take);
}

/** The keys of an order, which stand in `setting`, must be among the columns that the node declares. */
export function requireOwnKeys(
  surroundings: Surroundings,
  columns: readonly Column[],
  keys: readonly SortKey[],
  setting: string,
): void {
  const names = namesOf(columns);
  for (const [at, { column }] of keys.entries()) {
    if (names.includes(column)) continue;
    const message = `names \`${column}\`, which is not among the columns.${suggest(column, names)}`;
    surroundings.fault([setting, at, 'column'], message, 'unknown-column');
  }
}

/** Checks the columns that a reader declares, and the order that it claims. */
export function checkReaderColumns(
  surroundings: Surroundings,
  columns: readonly Column[],
  sortedBy: readonly SortKey[] = [],
): void {
  requireOwnKeys(surroundings, columns, sortedBy, 'sortedBy');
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

/** For a source whose columns have no fixed order, so that only their names tell them apart. */
export function refuseSharedSources(surroundings: Surroundings, columns: readonly Column[]): void {
  if (firstRepeat(namesOf(columns)) >= 0) return;
  refuseRepeats(surroundings, columns.map(nameInSource), (at) => ['columns', at, 'from']);
}

/** What a file reader says about a record that it cannot read. */
export const REJECT_COLUMNS: readonly Column[] = [
  derived('file', 'string'),
  derived('line', 'int'),
  derived('column', 'string', true),
  derived('error', 'string'),
  derived('text', 'string'),
];
