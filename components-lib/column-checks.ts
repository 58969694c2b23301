// Checks on columns that several components share.

import { canMeet, firstRepeat, namesOf } from '../model/column-types.ts';
import type { SettingPath } from '../model/diagnostic.ts';
import { listNames } from '../model/suggest.ts';
import { typeOf, type Column } from '../model/values/column.ts';
import type { InputLink, Surroundings } from './component.ts';

/** `pathOf` gives the setting that holds the name at an index. */
export function refuseRepeats(
  surroundings: Surroundings,
  names: readonly string[],
  pathOf: (index: number) => SettingPath,
): void {
  const repeat = firstRepeat(names);
  if (repeat >= 0)
    surroundings.fault(pathOf(repeat), `repeats the name ${listNames(names.slice(repeat, repeat + 1))}.`);
}

export interface InputColumn {
  readonly link: string;
  readonly column: Column;
}

export function refuseMismatch(surroundings: Surroundings, path: SettingPath, a: InputColumn, b: InputColumn): void {
  if (canMeet(typeOf(a.column), typeOf(b.column))) return;
  const describe = ({ link, column }: InputColumn) => `\`${link}.${column.name}\` (${column.type})`;
  surroundings.fault(
    path,
    `pairs ${describe(a)} with ${describe(b)}. Convert one in a map, so that they have one type.`,
  );
}

/** For nodes that match the columns of their inputs by name. Says whether the names agree. */
export function requireSameColumns(surroundings: Surroundings, first: InputLink, other: InputLink): boolean {
  for (const [has, lacks] of [
    [first, other],
    [other, first],
  ] as const) {
    const missing = namesOf(has.columns).filter((name) => !namesOf(lacks.columns).includes(name));
    if (missing.length === 0) continue;
    const lack = `\`${lacks.name}\` has no ${listNames(missing, 'or')}, which \`${has.name}\` has`;
    surroundings.fault([], `needs the same columns on each input, but ${lack}.`);
    return false;
  }
  for (const column of first.columns) {
    const partner = other.columns.find(({ name }) => name === column.name) ?? column;
    refuseMismatch(surroundings, [], { link: first.name, column }, { link: other.name, column: partner });
  }
  return true;
}
