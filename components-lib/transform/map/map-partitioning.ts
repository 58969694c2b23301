// What a map requires and provides of partitioning and order.

import type { Copies, Provision } from '../../../model/provision.ts';
import type { Requirement } from '../../../model/requirement.ts';
import type { Expression, ExpressionAt } from '../../expression.ts';
import { rememberedColumns, type LinkedMap } from './map-expressions.ts';

/** For each key of a lookup, the main column that it is, if it is a plain one. */
function mainKeys({ main, lookups }: LinkedMap, at: number, expressionAt: ExpressionAt): (string | null)[] {
  return (lookups[at]?.keys ?? []).map((_key, index) => {
    const { plain } = expressionAt(['lookups', at, 'keys', index, 'value']);
    return plain?.row === main.name ? plain.column.name : null;
  });
}

export function requirements(map: LinkedMap, expressionAt: ExpressionAt): Requirement[] {
  const [remembered] = rememberedColumns(map);
  const ofMain: Requirement[] = remembered
    ? [{ kind: 'arrival-order', link: map.main.name, because: `remembers \`vars.${remembered.name}\`` }]
    : [];
  const ofLookups = map.lookups.flatMap(({ link, keys, match }, at): Requirement[] => {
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
  return [...ofMain, ...ofLookups];
}

export function provisions(map: LinkedMap, expressionAt: ExpressionAt): Record<string, Provision> {
  /** The key column of an inner lookup holds the value of the main column that found it. */
  function mainColumnOf({ plain }: Expression, isMatched: boolean): string | undefined {
    if (plain === undefined || plain.row === map.main.name) return plain?.column.name;
    const at = map.lookups.findIndex(({ link, join }) => link === plain.row && join === 'inner' && isMatched);
    const index = map.lookups[at]?.keys.findIndex(({ column }) => column === plain.column.name) ?? -1;
    return mainKeys(map, at, expressionAt)[index] ?? undefined;
  }

  const outputs = map.outputs.map(({ name, catches, columns }, at) => {
    const copies: Copies = columns.flatMap((column, index) => {
      const source = mainColumnOf(expressionAt(['outputs', at, 'columns', index, 'value']), catches !== 'unmatched');
      return source === undefined ? [] : [[source, column.name] as const];
    });
    return { name, copies };
  });
  return Object.fromEntries(
    outputs.map(({ name, copies }) => {
      const sharing = outputs.filter((other) => other.name === name);
      const common = copies.filter(([from, to]) =>
        sharing.every((other) => other.copies.some((copy) => copy[0] === from && copy[1] === to)),
      );
      return [name, { kind: 'kept', link: map.main.name, copies: common }];
    }),
  );
}
