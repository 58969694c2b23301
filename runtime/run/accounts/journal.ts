// When each subjob, pass of a loop and called job ran, and what it did, as a tree. They run one at a time.

import type { RowTotals, RunFailure, RunReport } from '../../../model/run-event.ts';

export interface Entry {
  /** A subjob's first node, or `pass 3`. */
  name: string;
  readonly isPass: boolean;
  /** The job that the subjob calls, whose subjobs are then the children. */
  job?: string;
  /** What the call or the pass was given, with secrets masked. Empty where its runs differ in that. */
  values?: string;
  status: RunReport['status'];
  /** Of its first run, from the start of the whole run. `endMs` is of its last, and the other figures are sums. */
  readonly startMs: number;
  endMs: number;
  runs: number;
  elapsedMs: number;
  cpuMs: number;
  readonly rows: RowTotals;
  readonly children: Map<string, Entry>;
}

type Work = () => Promise<RunFailure | undefined>;

/** A loop may have a million passes. Beyond either limit, its further ones are summed in one entry. */
const MOST_PASSES = 20;
const MOST_ENTRIES = 2000;
const FURTHER_PASSES = 'further passes';

/** The usage sampler reads the same clock, which is never set back. */
const clockMs = (): number => Number(process.hrtime.bigint()) / 1e6;

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export class Journal {
  readonly since = clockMs();
  private entries = 0;
  readonly root = this.blank('', false);
  private current = this.root;
  private isInSum = false;

  /** `rows` gives those of the whole run so far. */
  constructor(private readonly rows: () => RowTotals) {}

  run(cancel: AbortSignal, work: Work): ReturnType<Work> {
    return this.measure(this.root, work, () => cancel.aborted);
  }

  subjob(name: string, work: Work, wasCancelled: () => boolean): ReturnType<Work> {
    return this.measure(this.child(name, false), work, wasCancelled);
  }

  pass(number: number, values: () => string, cancel: AbortSignal, work: Work): ReturnType<Work> {
    const { isInSum } = this;
    const isApart = !isInSum && number <= MOST_PASSES && this.entries < MOST_ENTRIES;
    const entry = this.child(isApart ? `pass ${number}` : FURTHER_PASSES, true);
    if (isApart) entry.values = values();
    else if (isInSum) entry.name = 'passes';
    else entry.name = entry.runs === 0 ? `pass ${number}` : `passes ${number - entry.runs} to ${number}`;
    return this.measure(entry, work, () => cancel.aborted, !isApart);
  }

  /** Says that the subjob which is running calls a job. */
  calls(job: string, values: string): void {
    this.current.job = job;
    this.current.values = (this.current.values ?? values) === values ? values : '';
  }

  private child(key: string, isPass: boolean): Entry {
    const entry = this.current.children.get(key) ?? this.blank(key, isPass);
    this.current.children.set(key, entry);
    return entry;
  }

  private blank(name: string, isPass: boolean): Entry {
    this.entries++;
    const figures = { startMs: clockMs() - this.since, endMs: 0, runs: 0, elapsedMs: 0, cpuMs: 0 };
    const rows = { read: 0, written: 0, rejected: 0 };
    return { name, isPass, status: 'succeeded', ...figures, rows, children: new Map() };
  }

  private async measure(entry: Entry, work: Work, wasCancelled: () => boolean, isSum = false): ReturnType<Work> {
    const outer = { entry: this.current, isInSum: this.isInSum };
    const before = { at: clockMs(), cpu: cpuMs(), rows: this.rows() };
    this.current = entry;
    this.isInSum ||= isSum;
    try {
      const failure = await work();
      if (failure) entry.status = 'failed';
      else if (entry.status === 'succeeded' && wasCancelled()) entry.status = 'cancelled';
      return failure;
    } finally {
      const [now, rows] = [clockMs(), this.rows()];
      entry.runs++;
      entry.endMs = now - this.since;
      entry.elapsedMs += now - before.at;
      entry.cpuMs += cpuMs() - before.cpu;
      for (const kind of ['read', 'written', 'rejected'] as const) entry.rows[kind] += rows[kind] - before.rows[kind];
      this.current = outer.entry;
      this.isInSum = outer.isInSum;
    }
  }
}
