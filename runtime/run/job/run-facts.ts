import type { RowTotals } from '../../../model/run-event.ts';
import { timestampAt } from '../../../model/values/temporal.ts';
import type { LinkAccount } from '../accounts/account.ts';
import type { Subjob } from '../subjob.ts';
import { RunMessages } from './run-messages.ts';

/** What expressions read as `run`. */
export interface RunState extends RowTotals {
  job: string;
  startedAt: string;
  elapsedMs: number;
  iteration: number;
  failed: boolean;
  cancelled: boolean;
  error: string | null;
}

function table<Name extends string, Fact>(names: readonly Name[], factOf: (name: Name) => Fact): Record<Name, Fact> {
  return Object.fromEntries(names.map((name) => [name, factOf(name)])) as Record<Name, Fact>;
}

/** What later subjobs can know of the earlier ones. */
export class RunFacts {
  iteration = 0;
  isCancelled = false;
  readonly messages = new RunMessages();
  private readonly startedAt = new Date();
  private readonly rows: RowTotals = { read: 0, written: 0, rejected: 0 };
  private readonly latest = new Map<string, { subjob: string; count: number }>();
  private readonly sums = new Map<string, number>();
  private readonly failures = new Map<string, { subjob: string; message: string }>();
  private error: string | null = null;

  constructor(private readonly job = '') {}

  counts<Link extends string>(links: readonly Link[]): Record<Link, number> {
    return table(links, (link) => this.latest.get(link)?.count ?? 0);
  }

  totals<Link extends string>(links: readonly Link[]): Record<Link, number> {
    return table(links, (link) => this.sums.get(link) ?? 0);
  }

  errors<Node extends string>(nodes: readonly Node[]): Record<Node, string | null> {
    return table(nodes, (node) => this.failures.get(node)?.message ?? null);
  }

  run(): RunState {
    const { job, iteration, error, isCancelled: cancelled, rows } = this;
    const startedAt = timestampAt(this.startedAt.getTime()) ?? '';
    const elapsedMs = Date.now() - this.startedAt.getTime();
    return { job, startedAt, elapsedMs, iteration, failed: error !== null, cancelled, error, ...rows };
  }

  count(subjob: string, links: readonly LinkAccount[], totals: RowTotals): void {
    for (const { link, method, lanes } of links) {
      const count = (method === 'entire' ? lanes.slice(0, 1) : lanes).reduce((sum, lane) => sum + lane.count, 0);
      this.latest.set(link, { subjob, count });
      this.sums.set(link, (this.sums.get(link) ?? 0) + count);
    }
    for (const kind of ['read', 'written', 'rejected'] as const) this.rows[kind] += totals[kind];
  }

  fail(subjob: string, nodes: readonly string[], message: string): void {
    this.error = message;
    for (const node of [subjob, ...nodes]) this.failures.set(node, { subjob, message });
  }

  /** One pass of a loop must not see what the pass before it left. */
  forget(subjobs: ReadonlySet<string>): void {
    for (const facts of [this.latest, this.failures]) {
      for (const [name, { subjob }] of facts) if (subjobs.has(subjob)) facts.delete(name);
    }
  }
}

/** Every partition sets a control node up, but only in the first does it run. */
export function factsOf({ control }: Subjob): RunFacts {
  return control?.facts ?? new RunFacts();
}
