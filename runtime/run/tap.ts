import type { RowSource } from '../flow/row-source.ts';

export type Watch = (row: object) => void;

/** Sees every row of one link as it reaches its node, in one partition. */
export class Tap {
  rows = 0;
  /** The link's partitioner, if it has one. */
  method?: string;
  /** For the debugger: a lookup made of this link's rows was searched. */
  onLookup?: (matches: readonly object[]) => void;

  private readonly watch?: Watch;

  constructor(...watches: (Watch | undefined)[]) {
    const given = watches.filter((watch) => watch !== undefined);
    this.watch = given.length > 1 ? (row) => given.forEach((watch) => watch(row)) : given[0];
  }

  see(row: object): void {
    this.rows++;
    this.watch?.(row);
  }

  /** For a node that pulls its rows. */
  through<Row extends object>(source: RowSource<Row>): RowSource<Row> {
    return {
      next: async (stage) => {
        const batch = await source.next(stage);
        for (const row of batch?.rows ?? []) this.see(row);
        return batch;
      },
    };
  }
}
