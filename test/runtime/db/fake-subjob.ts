import { resolve } from 'node:path';

import type { DbSubjob } from '../../../runtime/db/db-subjob.ts';
import type { Stage, Target } from '../../../runtime/run/subjob.ts';

/** Drives targets through their life cycle as a run does, without the rest of a run. */
export class FakeSubjob implements DbSubjob {
  readonly totals = { read: 0, written: 0, rejected: 0 };
  readonly notes: string[] = [];
  readonly targets: Target[] = [];
  position = -1;

  constructor(private readonly base: string) {}

  resolvePath(path: string): string {
    return resolve(this.base, path);
  }

  enlist(target: Target): void {
    this.targets.push(target);
  }

  note(node: string, message: string): void {
    this.notes.push(`${node}: ${message}`);
  }

  async run(body: (stage: Pick<Stage, 'pause'>) => Promise<void>): Promise<void> {
    try {
      await this.all('open');
      await body({ pause: () => this.all('flush') });
      await this.all('prepare');
      await this.all('publish');
    } catch (error) {
      await this.all('discard');
      throw error;
    }
  }

  private async all(step: 'open' | 'flush' | 'prepare' | 'publish' | 'discard'): Promise<void> {
    for (const target of this.targets) await target[step]();
  }
}
