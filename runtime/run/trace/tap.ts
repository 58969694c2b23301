import type { RowSource, SingleRows } from '../../flow/row-source.ts';
import type { Position } from '../../rows/position.ts';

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

  get isWatched(): boolean {
    return this.watch !== undefined;
  }

  see(row: object): void {
    this.rows++;
    this.watch?.(row);
  }

  /** For a node that pulls its rows. */
  through<Row extends object>(source: RowSource<Row>): RowSource<Row> {
    const { single } = source;
    return {
      single: single && !this.watch ? new CountedRows(single, this) : undefined,
      next: async (stage) => {
        const batch = await source.next(stage);
        if (this.watch) for (const row of batch?.rows ?? []) this.see(row);
        else this.rows += batch?.rows.length ?? 0;
        return batch;
      },
    };
  }
}

class CountedRows<Row> implements SingleRows<Row> {
  readonly refill: SingleRows<Row>['refill'];

  constructor(
    private readonly source: SingleRows<Row>,
    private readonly tap: Tap,
  ) {
    this.refill = (stage) => source.refill(stage);
  }

  get position(): Position {
    return this.source.position;
  }

  take(): Row | undefined {
    const row = this.source.take();
    if (row !== undefined) this.tap.rows++;
    return row;
  }
}
