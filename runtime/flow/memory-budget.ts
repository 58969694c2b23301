/** How the threads of a subjob share `--memory`. It is plain data. */
export interface MemoryBudget {
  readonly bytes: number;
  readonly threads: number;
  /** Counts, in KiB, what is taken for good: first by sorted runs, then by lookups. */
  readonly pinned: Int32Array;
}

const RUNS = 0;
const LOOKUPS = 1;
const KIB = 1024;

/** Sorted runs stay in memory up to this share, and later ones go to disk. A long merge needs room for its blocks. */
const RUN_SHARE = 3 / 8;
/** What can spill is never left less than this share, or it would spill a few rows at a time. */
const LEAST_SHARE = 1 / 8;
/** A limit that is meant to make a sort spill should not refuse a small lookup. */
const LEAST_LOOKUP_BYTES = 32 * KIB * KIB;

export function memoryBudget(bytes: number, threads: number): MemoryBudget {
  return { bytes, threads, pinned: new Int32Array(new SharedArrayBuffer(8)) };
}

function pinnedBytes({ pinned }: MemoryBudget): number {
  return KIB * (Atomics.load(pinned, RUNS) + Atomics.load(pinned, LOOKUPS));
}

/** What one thread may hold of things that can spill. */
export function spillableBytes(budget: MemoryBudget): number {
  return Math.max(budget.bytes - pinnedBytes(budget), budget.bytes * LEAST_SHARE) / budget.threads;
}

/** `besides` is what this thread, and so presumably each, holds for the moment without its being counted. */
export function pinRun(budget: MemoryBudget, bytes: number, besides = 0): boolean {
  const room = Math.min(budget.bytes * RUN_SHARE, budget.bytes - besides * budget.threads);
  if (pinnedBytes(budget) + bytes > room) return false;
  Atomics.add(budget.pinned, RUNS, Math.ceil(bytes / KIB));
  return true;
}

export function lookupLimit({ bytes }: MemoryBudget): number {
  return Math.max(bytes, LEAST_LOOKUP_BYTES);
}

export function lookupRoom(budget: MemoryBudget): number {
  return lookupLimit(budget) - KIB * Atomics.load(budget.pinned, LOOKUPS);
}

/** Whether all lookups together still fit. */
export function pinLookup(budget: MemoryBudget, bytes: number): boolean {
  const added = Math.ceil(bytes / KIB);
  return KIB * (Atomics.add(budget.pinned, LOOKUPS, added) + added) <= lookupLimit(budget);
}

const within = (least: number, most: number, bytes: number) => Math.max(least, Math.min(most, Math.floor(bytes)));

/** How much of a sorted run is read at a time. */
export function blockBytes({ bytes }: MemoryBudget): number {
  return within(32, 32 * KIB, bytes / 2048);
}

/** How much of a file a partition parses at a time. */
export function partBytes({ bytes }: Pick<MemoryBudget, 'bytes'>): number {
  return within(32, 512 * KIB, bytes / 256);
}

/** Shared memory puts no pressure on the collector, so that of an ended subjob would count on against the next. */
export async function freeMemoryOf(ended: MemoryBudget): Promise<void> {
  if (pinnedBytes(ended) < LEAST_LOOKUP_BYTES) return;
  const [{ setFlagsFromString }, { runInNewContext }] = await Promise.all([import('node:v8'), import('node:vm')]);
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}
