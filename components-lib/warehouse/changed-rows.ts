// What the nodes that take changes share.

import { sameNames } from '../../model/provision.ts';
import type { Requirement } from '../../model/requirement.ts';
import { CHANGE_CODE } from '../../model/values/change-code.ts';
import type { Column } from '../../model/values/column.ts';
import type { InputLink, Surroundings } from '../component.ts';
import { flag } from '../settings/flag.ts';

export const lenient = flag(
  'Lenient',
  'When changes are applied, an insert or an edit sets its row either way, and a delete may find none.',
);

/** The link without its `change_code`. Undefined, after a fault, if it has none. */
export function withoutChangeCode(surroundings: Surroundings, { name, columns }: InputLink): InputLink | undefined {
  if (columns.some((column) => column.name === CHANGE_CODE && column.type === 'int')) {
    return { name, columns: columns.filter((column) => column.name !== CHANGE_CODE) };
  }
  surroundings.fault([], `needs an int column \`${CHANGE_CODE}\` on \`${name}\`: 1 to insert, 2 to delete, 3 to edit.`);
  return undefined;
}

/** Both links are walked in step, by their keys. */
export function pairedByMerge(keys: readonly string[], a: InputLink, b: InputLink): Requirement {
  const side = ({ name }: InputLink) => ({ link: name, keys, mayBeEntire: false });
  return { kind: 'pairs', by: 'merge', sides: [side(a), side(b)] };
}

/** A link that gives these columns to some rows of a merged output. */
export function mergedSide({ name }: InputLink, columns: readonly Column[]) {
  return { link: name, copies: sameNames(columns), isInEveryRow: false };
}
