// A tMap's lookups.

import type { Flow } from '../../../conversion.ts';
import { asCondition } from '../../../java/conversions.ts';
import type { Step } from '../../../step.ts';
import { Unconvertible } from '../../../unconvertible.ts';
import { feedOf } from '../feed.ts';
import { keyedLookup, type Key } from '../keys.ts';
import type { Lookup } from '../map-plan.ts';
import { entryValue, type Rows } from './scope.ts';
import type { MapTable } from './tables.ts';

export interface Input {
  readonly table: MapTable;
  readonly flow: Flow;
}

/** Talend's unique match keeps the last row of a key. */
const MATCHES = new Map<string, Lookup['match']>([
  ['UNIQUE_MATCH', 'last'],
  ['LAST_MATCH', 'last'],
  ['FIRST_MATCH', 'first'],
  ['ALL_MATCHES', 'all'],
  ['ALL_ROWS', 'all'],
]);

function keyCells({ table, flow }: Input) {
  if (table.matchingMode === 'ALL_ROWS') return [];
  return flow.columns.flatMap((column) => {
    const source = table.entries.find(({ name }) => name === column.name)?.expression;
    return source ? [{ column, source }] : [];
  });
}

export function keysOf(step: Step, input: Input, above: Rows): Key[] {
  return keyCells(input).map(({ column, source }) => ({ column, value: entryValue(step, above, column, source) }));
}

export function hasKeys(input: Input): boolean {
  return keyCells(input).length > 0;
}

export function matchOf(input: Input): Lookup['match'] {
  const { name, matchingMode = hasKeys(input) ? 'UNIQUE_MATCH' : 'ALL_ROWS' } = input.table;
  const match = MATCHES.get(matchingMode);
  if (match === undefined)
    throw new Unconvertible(`Its lookup \`${name}\` has the match model ${matchingMode}, which is not known.`);
  return match;
}

/** `seesMisses`: something follows from each miss of an inner lookup, beside the loss of its row. */
export function lookupOf(step: Step, input: Input, above: Rows, seesMisses: boolean): Lookup {
  const { table, flow } = input;
  const ignoresZeros = step.settings.flag('CHANGE_HASH_AND_EQUALS_FOR_BIGDECIMAL', true);
  const comparison = { ignoresZeros, above: Object.values(above) };
  const { feed, ...keyed } = keyedLookup(step, feedOf(step, flow), keysOf(step, input, above), comparison);
  const [join, match] = [table.isInnerJoin ? 'inner' : 'left', matchOf(input)] as const;
  if (table.filter === undefined) return { feed, join, match, ...keyed };

  const filter = asCondition(step.java(table.filter, { ...above, [table.name]: feed }));
  const eachMisses = match === 'all' && (join === 'left' || seesMisses);
  const ifFiltered = join === 'left' && !hasKeys(input) ? 'drop' : eachMisses ? 'miss' : undefined;
  return { feed, join, match, ...keyed, filter, ifFiltered };
}
