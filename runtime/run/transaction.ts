import type { Target } from './subjob.ts';
import { IDLE_STEPS, Targets } from './targets.ts';

/** What subjobs have prepared, and have left to their transaction to publish. */
export type Held = Pick<Target, 'kind' | 'publish' | 'discard'> & Partial<Pick<Target, 'prepare'>>;

/** Spans several subjobs. What they leave with it is published after the last of them, or not at all. */
export class Transaction {
  private readonly targets = new Targets('transaction');

  hold(held: Held): void {
    const [publish, discard] = [() => held.publish(), () => held.discard()];
    const prepare = async () => held.prepare?.();
    this.targets.enlist({ ...IDLE_STEPS, kind: held.kind, prepare, publish, discard });
  }

  async commit(): Promise<void> {
    await this.targets.prepare();
    await this.targets.publish();
  }

  /** Also after a commit that failed. */
  rollBack(): Promise<void> {
    return this.targets.discard();
  }
}
