import { setTimeout as delay } from 'node:timers/promises';
import type { RowTotals } from '../../model/run-event.ts';
import { SpillSpace } from '../flow/spill-space.ts';
import type { SubjobDefinition } from './job-definition.ts';
import { Partition, type PartitionHost } from './partition.ts';
import { Targets } from './targets.ts';

export interface RunSettings<Context> extends Pick<PartitionHost, 'base' | 'variables' | 'note' | 'print'> {
  readonly context: Context;
  readonly memoryBytes: number;
  readonly cancel: AbortSignal;
}

/** How long the other stages get to stop after a failure. One may be stuck in a call to a server. */
const GRACE_MS = 2000;

/** One run of a subjob, from opening its targets to publishing or discarding them. */
export class SubjobRun<Context> {
  private readonly stop = new AbortController();
  private readonly targets = new Targets();
  private readonly spillSpace: SpillSpace;
  private readonly partition: Partition;
  private hasFailed = false;

  constructor(
    private readonly definition: SubjobDefinition<Context>,
    private readonly settings: RunSettings<Context>,
  ) {
    this.spillSpace = new SpillSpace(settings.memoryBytes);
    this.partition = new Partition({
      ...settings,
      spillSpace: this.spillSpace,
      targets: this.targets,
      stop: this.stop.signal,
    });
  }

  /** What a failed subjob wrote is gone, and is not counted. */
  get totals(): RowTotals {
    return { ...this.partition.totals, ...(this.hasFailed && { written: 0 }) };
  }

  get linkCounts(): [link: string, rows: number[]][] {
    return Array.from(this.partition.taps, ([link, { rows }]) => [link, [rows]]);
  }

  /** Rejects with the first failure, or with the cancel's reason. */
  async run(): Promise<void> {
    const { cancel, context } = this.settings;
    const onCancel = () => this.stop.abort(cancel.reason);
    const stopped = new Promise((resolve) => this.stop.signal.addEventListener('abort', resolve));
    const unlessStopped = async (work: Promise<unknown>) => {
      await Promise.race([work, stopped]);
      this.stop.signal.throwIfAborted();
    };
    let stages: Promise<void>[] = [];
    cancel.addEventListener('abort', onCancel);
    try {
      this.definition.define(this.partition, context);
      await unlessStopped(this.targets.open());
      stages = this.partition.start();
      await unlessStopped(Promise.all(stages));
      await unlessStopped(this.targets.prepare());
      await this.targets.publish();
    } catch (error) {
      this.hasFailed = true;
      this.stop.abort(error);
      await Promise.race([Promise.allSettled([...stages, this.targets.idle()]), delay(GRACE_MS)]);
      await this.targets.discard();
      throw error;
    } finally {
      cancel.removeEventListener('abort', onCancel);
      this.spillSpace.close();
    }
  }
}
