// What a map requires and provides of partitioning and order.

import type { Copies, Provision } from '../../../model/provision.ts';
import type { Requirement } from '../../../model/requirement.ts';
import type { Expression, ExpressionAt } from '../../expression.ts';
import type { LinkedMap } from './map-expressions.ts';

/** For each key of a lookup, the main column that it is, if it is a plain one. */
function mainKeys({ main, lookups }: LinkedMap, at: number, expressionAt: ExpressionAt): (string | null)[] {
  return (lookups[at]?.keys ?? []).map((_key, index) => {
    const { plain } = expressionAt(['lookups', at, 'keys', index, 'value']);
    return plain?.row === main.name ? plain.column.name : null;
  });
}

export function requirements(map: LinkedMap, expressionAt: ExpressionAt): Requirement[] {
  return map.lookups.flatMap(({ link, keys, match }, at): Requirement[] => {
    const pairs: Requirement = {
      kind: 'pairs',
      by: 'lookup',
      sides: [
        { link: map.main.name, keys: mainKeys(map, at, expressionAt), mayBeEntire: false },
        { link, keys: keys.map(({ column }) => column), mayBeEntire: true },
      ],
    };
    if (match !== 'first' && match !== 'last') return [pairs];
    return [pairs, { kind: 'arrival-order', link, because: `uses the ${match} match of each key` }];
  });
}

export function provisions(map: LinkedMap, expressionAt: ExpressionAt): Record<string, Provision> {
  /** The key column of an inner lookup holds the value of the main column that found it. */
  function mainColumnOf({ plain }: Expression): string | undefined {
    if (plain === undefined || plain.row === map.main.name) return plain?.column.name;
    const at = map.lookups.findIndex(({ link, join }) => link === plain.row && join === 'inner');
    const index = map.lookups[at]?.keys.findIndex(({ column }) => column === plain.column.name) ?? -1;
    return mainKeys(map, at, expressionAt)[index] ?? undefined;
  }

  return Object.fromEntries(
    map.outputs.map(({ name, columns }, at) => {
      const copies: Copies = columns.flatMap((column, index) => {
        const source = mainColumnOf(expressionAt(['outputs', at, 'columns', index, 'value']));
        return source === undefined ? [] : [[source, column.name] as const];
      });
      return [name, { kind: 'kept', link: map.main.name, copies }];
    }),
  );
}
