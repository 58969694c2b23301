import { encodePosition } from '../rows/position.ts';
import type { RowHandler, Subjob } from '../run/subjob.ts';

/** Passes on the rows that one row has become, each at a position of its own. */
export function spread<Row>(subjob: Subjob, rows: readonly Row[], onRow: RowHandler<Row>): void {
  const { position, needsPositions } = subjob;
  for (const [at, row] of rows.entries()) {
    if (needsPositions) subjob.position = encodePosition(position) + encodePosition(at);
    onRow(row);
  }
  subjob.position = position;
}
