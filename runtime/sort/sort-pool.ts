// In a pool, every partition sorts the rows that it happens to have, and all can read all runs. The keys are then cut
// into slices, and whichever partition is free merges the next slice. So no row is sent anywhere, and the work is even.

import { Mailbox } from '../exchange/mailbox.ts';
import type { Position } from '../rows/position.ts';
import type { Stage, Subjob } from '../run/subjob.ts';
import { RecordSorter } from './record-sorter.ts';
import { RunMerge } from './run-merge.ts';
import type { Run } from './sorted-run.ts';

/** A row's position in a pool is its slice's number times this, plus a count that rises in each partition. */
const SLICE_POSITIONS = 2 ** 37;
const MOST_SLICES = 2 ** 16 - 1;
/** A slice reads about one block of each run only to pass over it. */
const BLOCKS_PER_RUN = 4;

export function sliceStart(position: Position): number {
  return Math.floor(Number(position) / SLICE_POSITIONS) * SLICE_POSITIONS;
}

/** Some records in order. Equal keys are never in two slices. */
export interface Slice {
  readonly records: RunMerge;
  /** The first position in it. Outside a pool there is one slice, and this is undefined. */
  readonly start?: number;
}

export interface SortedRecords {
  readonly sorter: RecordSorter;
  /** The first call ends the input. */
  nextSlice(stage: Stage): Promise<Slice | undefined>;
}

/** Sorts that name one pool are cut at the same keys, and a partition gets the same slices of each. */
export function sortedRecords(subjob: Subjob, pool: string | undefined): SortedRecords {
  if (pool !== undefined && subjob.isPooled) return poolNamed(subjob, pool).join();
  const sorter = new RecordSorter(subjob.spillSpace);
  let hasEnded = false;
  return {
    sorter,
    nextSlice() {
      const slice = hasEnded ? undefined : { records: new RunMerge(sorter.finish()) };
      hasEnded = true;
      return Promise.resolve(slice);
    },
  };
}

const pools = new WeakMap<Subjob, Map<string, SortPool>>();

function poolNamed(subjob: Subjob, name: string): SortPool {
  const named = pools.get(subjob) ?? new Map<string, SortPool>();
  const pool = named.get(name) ?? new SortPool(subjob, name);
  pools.set(subjob, named.set(name, pool));
  return pool;
}

/** What one partition shows the others. */
interface Sorted {
  readonly from: number;
  /** For each sort of the pool. */
  readonly runs: readonly (readonly Run[])[];
  /** Partition 0's counts the slices that have been taken. */
  readonly taken: Int32Array;
}

interface Shared {
  readonly runs: Sorted['runs'];
  readonly cuts: readonly string[];
  readonly taken: Int32Array;
}

class SortPool {
  private readonly sorters: RecordSorter[] = [];
  private readonly mailbox: Mailbox<Sorted>;
  /** The numbers of the slices that this partition has taken. */
  private readonly own: number[] = [];
  private shared?: Promise<Shared>;

  constructor(
    private readonly subjob: Subjob,
    name: string,
  ) {
    this.mailbox = new Mailbox(subjob, `${name} runs`);
  }

  join(): SortedRecords {
    const sorter = new RecordSorter(this.subjob.spillSpace, true);
    const member = this.sorters.push(sorter) - 1;
    let given = 0;
    return {
      sorter,
      nextSlice: async (stage) => {
        const { runs, cuts, taken } = await (this.shared ??= this.share(stage));
        const slice = (this.own[given++] ??= Atomics.add(taken, 0, 1));
        if (slice > cuts.length) return undefined;
        const records = new RunMerge(runs[member] ?? [], { from: cuts[slice - 1], to: cuts[slice] });
        return { records, start: slice * SLICE_POSITIONS };
      },
    };
  }

  private async share(stage: Stage): Promise<Shared> {
    const { partition, transport } = this.subjob;
    const taken = new Int32Array(new SharedArrayBuffer(4));
    this.mailbox.postToAll({ from: partition, runs: this.sorters.map((sorter) => sorter.finish()), taken });
    const all: Sorted[] = [];
    for (let left = transport.partitions; left > 0; left--) all.push(await this.mailbox.take(stage));
    all.sort((a, b) => a.from - b.from);
    const runs = this.sorters.map((_sorter, member) => all.flatMap((sorted) => sorted.runs[member] ?? []));
    return { runs, cuts: cutsOf(runs.flat()), taken: all[0]?.taken ?? taken };
  }
}

/** The lowest key of each slice but the first. */
function cutsOf(runs: readonly Run[]): string[] {
  const keys = runs.flatMap(({ firstKeys }) => firstKeys).sort();
  const blocks = Math.ceil(Math.max(BLOCKS_PER_RUN * runs.length, keys.length / MOST_SLICES));
  return [...new Set(keys.filter((_key, at) => at > 0 && at % blocks === 0))];
}
