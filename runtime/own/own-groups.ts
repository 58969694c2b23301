import type { Columns } from '../../model/values/column.ts';
import { lookupLimit } from '../flow/memory-budget.ts';
import { rowFailure } from '../nodes/row-failure.ts';
import { groupStarts, type SortedGroups } from '../nodes/sorted-groups.ts';
import type { Position } from '../rows/position.ts';
import type { Subjob } from '../run/subjob.ts';
import { OwnCalls, type OwnTransform } from './own-calls.ts';
import { start, type OwnCode, type OwnNode, type OwnRow } from './own-code.ts';

interface GroupFunction<Settings> {
  readonly eachGroup: (rows: OwnRow[], node: OwnNode<Settings>) => unknown;
}

/** A project's own component that takes each run of equal keys at once. With no keys, all rows are one run. */
export function ownGroups<In, Settings>(
  subjob: Subjob,
  own: OwnTransform & SortedGroups & { readonly columns: Columns<In> },
  code: OwnCode<GroupFunction<Settings>>,
): { add(row: In): void; finish(): void } {
  const calls = new OwnCalls<In, Settings>(subjob, own);
  const startsGroup = own.order.length > 0 ? groupStarts<In>(own, own.columns) : () => false;
  const mostBytes = lookupLimit(subjob.spillSpace.budget);
  let started: GroupFunction<Settings> | undefined;
  let group:
    { readonly first: OwnRow; readonly position: Position; readonly rows: OwnRow[]; bytes: number } | undefined;

  function finish(): void {
    if (group === undefined) return;
    const { rows, first, position } = group;
    group = undefined;
    calls.call((started ??= start(own, code)).eachGroup, rows, first, position);
  }

  return {
    add(row) {
      if (startsGroup(row)) finish();
      const shown = calls.shown(row);
      group ??= { first: shown, position: subjob.position, rows: [], bytes: 0 };
      group.rows.push(shown);
      group.bytes += bytesOf(shown);
      if (group.bytes <= mostBytes) return;
      const cause = `a group does not fit in memory after ${group.rows.length} rows. Raise --memory, or group by more columns`;
      throw rowFailure(own.node, own.file, cause, shown);
    },
    finish,
  };
}

const ROW_BYTES = 32;
const VALUE_BYTES = 24;

/** An estimate of its size on the heap. */
function bytesOf(row: OwnRow): number {
  let bytes = ROW_BYTES;
  for (const name in row) {
    const value = row[name];
    bytes += VALUE_BYTES + (typeof value === 'string' || value instanceof Uint8Array ? value.length : 0);
  }
  return bytes;
}
