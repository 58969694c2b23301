import { encodePosition, type Position } from '../../rows/position.ts';
import type { Subjob } from '../../run/subjob.ts';
import { sliceStart } from '../../sort/sort-pool.ts';

interface Keyed<Row> {
  readonly key: { encode(row: Row): string };
  readonly position: Position;
}

/** Sets the position of a row that is taken from the input of that number. */
export type Placer = <Row>(from: Keyed<Row>, row: Row, input: number) => void;

/** For a node that gives the rows of several sorted inputs by key, and within a key input by input. */
export function keyPositions(subjob: Subjob, pool: string | undefined): Placer {
  const isInSlices = subjob.isPooled && pool !== undefined;
  let given = 0;
  return ({ key, position }, row, input) => {
    if (isInSlices) subjob.position = sliceStart(position) + given++;
    else if (subjob.needsPositions)
      subjob.position = key.encode(row) + encodePosition(input) + encodePosition(position);
  };
}
