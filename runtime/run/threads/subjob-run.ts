import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import type { RowTotals, StageTime } from '../../../model/run-event.ts';
import { linkAccounts, stageTimes, sumTotals, type LinkAccount, type ThreadAccount } from '../accounts/account.ts';
import type { SubjobDefinition } from '../job-definition.ts';
import type { ThreadOutput } from '../subjob.ts';
import { ThreadRun, type ThreadSettings } from './thread-run.ts';
import { connectThreads, WorkerThread } from './worker-thread.ts';

/** How long the other stages get to stop after a failure. One may be stuck in a call to a server. */
const GRACE_MS = 2000;

/**
 * One run of a subjob, from opening its targets to publishing or discarding them. Partition 0, which opens the
 * sources and targets, runs on the main thread.
 */
export class SubjobRun<Context> {
  private readonly main: ThreadRun;
  private readonly workers: WorkerThread[];
  private finalAccount?: ThreadAccount;
  private hasFailed = false;

  constructor(
    private readonly definition: SubjobDefinition<Context>,
    readonly settings: ThreadSettings,
    output: ThreadOutput,
  ) {
    const [own = [], ...others] = connectThreads(settings.budget.threads);
    this.main = new ThreadRun(settings, own, output);
    this.workers = others.map(
      (ports) => new WorkerThread({ ...settings, subjob: definition.name, ports }, (note) => output.note(note)),
    );
  }

  /** What a failed subjob wrote is gone, and is not counted. */
  get totals(): RowTotals {
    const totals = sumTotals(this.accounts.flatMap(({ partitions }) => partitions.map((one) => one.totals)));
    return this.hasFailed ? { ...totals, written: 0 } : totals;
  }

  get links(): LinkAccount[] {
    return linkAccounts(this.accounts, this.settings.partitions);
  }

  get spilledBytes(): number {
    return this.accounts.reduce((sum, { spilledBytes }) => sum + spilledBytes, 0);
  }

  stageTimes(since: number): StageTime[] {
    return stageTimes(this.accounts, since);
  }

  /** Rejects with the first failure in any partition, or with the cancel's reason. */
  async run(cancel: AbortSignal): Promise<void> {
    const { stop, targets } = this.main;
    const onCancel = () => stop.abort(cancel.reason);
    const stopped = new Promise((resolve) => stop.signal.addEventListener('abort', resolve));
    const unlessStopped = async (work: Promise<unknown>) => {
      await Promise.race([work, stopped]);
      stop.signal.throwIfAborted();
    };
    const running = this.workers.map(({ ended }) => ended.catch((error: unknown) => stop.abort(error)));
    cancel.addEventListener('abort', onCancel);
    if (cancel.aborted) onCancel();
    try {
      this.main.define(this.definition);
      await unlessStopped(targets.open());
      running.push(...this.main.startStages());
      await unlessStopped(Promise.all(running));
      await unlessStopped(targets.prepare());
      // Ctrl-C also ends the program that feeds a pipe. The signal must be heard before that passes for the data's end.
      await unlessStopped(nextTurn());
      await targets.publish();
    } catch (error) {
      this.hasFailed = true;
      stop.abort(error);
      for (const worker of this.workers) worker.stop();
      await Promise.race([Promise.allSettled([...running, targets.idle()]), delay(GRACE_MS)]);
      await targets.discard();
      throw error;
    } finally {
      cancel.removeEventListener('abort', onCancel);
      this.finalAccount = this.main.account(true);
      this.main.close();
      await Promise.all(this.workers.map((worker) => worker.terminate()));
    }
  }

  private get accounts(): ThreadAccount[] {
    return [this.finalAccount ?? this.main.account(false), ...this.workers.map(({ account }) => account)];
  }
}
