// One partition of a running subjob: it is what generated code calls `subjob`, and it runs the stages declared on it.

import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { RowTotals, RunNote } from '../../model/run-event.ts';
import type { SpillSpace } from '../flow/spill-space.ts';
import type { Position } from '../rows/position.ts';
import type { Stage, StageSettings, Subjob, Target } from './subjob.ts';
import { Tap } from './tap.ts';
import type { Targets } from './targets.ts';
import type { Variables } from './variables.ts';

/** What the partitions on one thread share. */
export interface PartitionHost {
  readonly base: string;
  readonly variables: Variables;
  readonly spillSpace: SpillSpace;
  readonly targets: Targets;
  /** Aborted, with the reason, once the run is cancelled or any stage has failed. */
  readonly stop: AbortSignal;
  note(note: RunNote): void;
  print(text: string): Promise<void>;
}

/** Stages await only promises that are already settled, so now and then one lets timers and messages in. */
const TURN_MS = 10;
let lastTurn = 0;

export class Partition implements Subjob {
  readonly totals: RowTotals = { read: 0, written: 0, rejected: 0 };
  readonly taps = new Map<string, Tap>();
  readonly needsPositions = false;
  readonly variables: Variables;
  readonly spillSpace: SpillSpace;
  position: Position = 0;
  private readonly stages: { settings: StageSettings; run: (stage: Stage) => Promise<void> }[] = [];
  private readonly ended = new Set<string>();
  private sleepers: (() => void)[] = [];

  constructor(private readonly host: PartitionHost) {
    this.variables = host.variables;
    this.spillSpace = host.spillSpace;
    host.stop.addEventListener('abort', () => this.wake());
  }

  resolvePath(relative: string): string {
    return path.resolve(this.host.base, relative);
  }

  enlist(target: Target): void {
    this.host.targets.enlist(target);
  }

  note(node: string, message: string): void {
    this.host.note({ node, message });
  }

  print(text: string): Promise<void> {
    return this.host.print(text);
  }

  tap(link: string): Tap {
    const tap = new Tap();
    this.taps.set(link, tap);
    return tap;
  }

  stage(settings: StageSettings, run: (stage: Stage) => Promise<void>): void {
    this.stages.push({ settings, run });
  }

  wake(): void {
    const { sleepers } = this;
    this.sleepers = [];
    for (const sleeper of sleepers) sleeper();
  }

  /** Starts every stage, each as soon as those that it comes after have ended. */
  start(): Promise<void>[] {
    return this.stages.map(async ({ settings, run }) => {
      const { name, after = [], feeds = [] } = settings;
      await this.until(() => after.every((earlier) => this.ended.has(earlier)));
      await run(this.createStage(settings));
      for (const feed of feeds) feed.close();
      this.ended.add(name);
      this.wake();
    });
  }

  private createStage({ feeds = [] }: StageSettings): Stage {
    const stage = {
      isStarving: false,
      pause: async () => {
        this.host.stop.throwIfAborted();
        await this.host.targets.flush();
        for (const feed of feeds) feed.flush();
        if (performance.now() - lastTurn > TURN_MS) {
          await nextTurn();
          lastTurn = performance.now();
        }
        await this.until(() => !feeds.some(({ isBackedUp }) => isBackedUp));
      },
      starve: async (hasRows: () => boolean) => {
        if (hasRows()) return;
        stage.isStarving = true;
        this.wake();
        await this.until(hasRows);
        stage.isStarving = false;
      },
    };
    return stage;
  }

  private async until(holds: () => boolean): Promise<void> {
    for (;;) {
      this.host.stop.throwIfAborted();
      if (holds()) return;
      await new Promise<void>((resolve) => this.sleepers.push(resolve));
    }
  }
}
