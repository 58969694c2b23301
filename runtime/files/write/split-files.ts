// A writer's rows in several files, which all appear when the subjob has succeeded.

import type { Target } from '../../run/subjob.ts';

/** `out/part.csv` gives `out/part0.csv`, and `part.csv.gz` gives `part0.csv.gz`. */
export function numberedPath(path: string, number: number): string {
  return path.replace(/(?:\.[^./\\]*)?(?:\.gz)?$/i, (ending) => `${number}${ending}`);
}

/** Only the last of its files is open, however many there are. */
export class SplitFiles implements Target {
  readonly kind = 'file';
  private readonly files: Target[] = [];
  private opened = 0;
  private prepared = 0;
  private published = 0;

  /** The files before it get no more rows. */
  add(file: Target): void {
    this.files.push(file);
  }

  open(): Promise<void> {
    return this.flush();
  }

  async flush(): Promise<void> {
    for (let file; (file = this.files[this.prepared]); this.prepared++) {
      if (this.opened === this.prepared) {
        this.opened++;
        await file.open();
      }
      if (file === this.files.at(-1)) return file.flush();
      await file.prepare();
    }
  }

  async prepare(): Promise<void> {
    await this.flush();
    await this.files.at(-1)?.prepare();
  }

  async publish(): Promise<void> {
    for (let file; (file = this.files[this.published]); this.published++) await file.publish();
  }

  async discard(): Promise<void> {
    for (const file of this.files.slice(this.published, this.opened).reverse()) await file.discard();
  }
}
