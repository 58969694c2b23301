// A subjob in a scratch folder, with the life cycle that targets expect.

import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Stage, Subjob, Target } from '../../../runtime/run/subjob.ts';

export type Files = Record<string, string | Uint8Array>;

export class FakeSubjob implements Subjob {
  readonly folder = mkdtempSync(join(tmpdir(), 'millrace-'));
  readonly totals = { read: 0, written: 0, rejected: 0 };
  readonly notes: string[] = [];
  position = -1;
  private readonly targets: Target[] = [];

  constructor(files: Files = {}) {
    onTestFinished(() => rmSync(this.folder, { recursive: true }));
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.resolvePath(name)), { recursive: true });
      writeFileSync(this.resolvePath(name), content);
    }
  }

  resolvePath(path: string): string {
    return resolve(this.folder, path);
  }

  enlist(target: Target): void {
    this.targets.push(target);
  }

  note(node: string, message: string): void {
    this.notes.push(`${node}: ${message}`);
  }

  async run(body: (stage: Stage) => unknown = () => undefined): Promise<void> {
    const targets = this.targets.splice(0);
    const all = async (step: Exclude<keyof Target, 'kind'>) => {
      for (const target of targets) await target[step]();
    };
    try {
      await all('open');
      await body({ pause: () => all('flush') });
      await all('prepare');
      await all('publish');
    } catch (error) {
      await all('discard');
      throw error;
    }
  }

  text(name: string): string {
    return readFileSync(this.resolvePath(name), 'utf8');
  }

  /** Every file and folder, hidden ones too. */
  listing(): string[] {
    const names = readdirSync(this.folder, { recursive: true, encoding: 'utf8' });
    return names.map((name) => name.replaceAll('\\', '/')).sort();
  }
}
