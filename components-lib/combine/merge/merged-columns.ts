// The columns that a merge makes of those of several links.

import { derived, widen } from '../../../model/column-types.ts';
import type { Copies } from '../../../model/provision.ts';
import type { Column } from '../../../model/values/column.ts';
import type { InputColumn } from '../../column-checks.ts';
import type { InputLink } from '../../component.ts';

export interface MergedColumn {
  readonly column: Column;
  /** In the order of their links. */
  readonly sources: readonly InputColumn[];
}

/**
 * The links' columns in turn. Where a name is taken, the column joins the earlier one if `joins` says so of the name, and
 * otherwise becomes `LINK_name`. It is nullable if a source is, or `mayBeAbsent` says so of all its sources.
 */
export function mergedColumns(
  links: readonly InputLink[],
  joins: (name: string) => boolean,
  mayBeAbsent: (sources: readonly InputColumn[]) => boolean,
): MergedColumn[] {
  const merged: { column: Column; sources: InputColumn[] }[] = [];
  for (const { name: link, columns } of links) {
    for (const column of columns) {
      const earlier = merged.find(({ sources }) => sources[0]?.column.name === column.name);
      if (earlier && joins(column.name)) {
        earlier.column = widen(earlier.column, column);
        earlier.sources.push({ link, column });
      } else {
        const name = earlier ? `${link}_${column.name}` : column.name;
        merged.push({ column: { ...column, name }, sources: [{ link, column }] });
      }
    }
  }
  return merged.map(({ column: { name, type, nullable }, sources }) => ({
    column: derived(name, type, nullable || mayBeAbsent(sources)),
    sources,
  }));
}

export function copiesFrom(link: string, merged: readonly MergedColumn[]): Copies {
  return merged.flatMap(({ column, sources }) =>
    sources.filter((source) => source.link === link).map((source) => [source.column.name, column.name] as const),
  );
}
