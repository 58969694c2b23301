import type { Columns } from '../../model/values/column.ts';
import type { Subjob } from '../run/subjob.ts';
import { OwnCalls, type OwnTransform } from './own-calls.ts';
import { start, type OwnCode, type OwnNode, type OwnRow } from './own-code.ts';

interface RowFunction<Settings> {
  readonly eachRow: (row: OwnRow, node: OwnNode<Settings>) => unknown;
}

/** A project's own component that takes one row at a time. */
export function ownRows<In, Settings>(
  subjob: Subjob,
  own: OwnTransform & { readonly columns: Columns<In> },
  code: OwnCode<RowFunction<Settings>>,
): { add(row: In): void } {
  const calls = new OwnCalls<In, Settings>(subjob, own);
  let started: RowFunction<Settings> | undefined;
  return {
    add(row) {
      const shown = calls.shown(row);
      calls.call((started ??= start(own, code)).eachRow, shown, shown, subjob.position);
    },
  };
}
