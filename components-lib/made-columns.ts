// The columns that a node adds to its rows, or puts in the place of others.

import { namesOf } from '../model/column-types.ts';
import type { SettingPath } from '../model/diagnostic.ts';
import { sameNames, type Provision } from '../model/provision.ts';
import type { Column } from '../model/values/column.ts';
import { refuseRepeats } from './column-checks.ts';
import type { Surroundings } from './component.ts';

/** A column that a node makes, with the setting that names it. */
export type Made = readonly [column: Column, path: SettingPath];

/** Gives the made columns, having checked that their names are free beside the kept ones. */
export function madeColumns(surroundings: Surroundings, kept: readonly Column[], made: readonly Made[]): Column[] {
  const columns = made.map(([column]) => column);
  refuseRepeats(surroundings, namesOf(columns), (at) => made[at]?.[1] ?? []);
  for (const [{ name }, path] of made) {
    if (namesOf(kept).includes(name)) surroundings.fault(path, `is \`${name}\`, which the rows have already.`);
  }
  return columns;
}

/** The made columns stand where the first of those `taken` stood. If those `stay`, they come after the last. */
export function replaceColumns(
  surroundings: Surroundings,
  { taken, stay = false }: { readonly taken: readonly string[]; readonly stay?: boolean },
  made: readonly Made[],
): { columns: Column[]; provision: Provision } {
  const { name: link, columns } = surroundings.input('in');
  const isTaken = ({ name }: Column) => taken.includes(name);
  const kept = columns.filter((column) => stay || !isTaken(column));
  const place = stay ? columns.findLastIndex(isTaken) + 1 : columns.findIndex(isTaken);
  return {
    columns: kept.toSpliced(place, 0, ...madeColumns(surroundings, kept, made)),
    provision: { kind: 'kept', link, copies: sameNames(kept) },
  };
}
