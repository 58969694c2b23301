// Gathers a query's rows into chunks, and stops reading from the server while a full one waits.

import { DatabaseError } from './database-error.ts';
import type { Cell, Chunk } from './driver.ts';

export const CHUNK_ROWS = 2048;
export const CHUNK_BYTES = 4 << 20;
/** The longest wait for a chunk, and so for a cancel to be noticed. */
const PATIENCE_MS = 200;

export const returnsNoRows = (): DatabaseError => new DatabaseError('the query is not one that returns rows');

/** A driver adds to `rows` as they come. Once it `isFull`, has ended or has failed, the driver calls `wake`. */
export abstract class ChunkGatherer {
  protected names: string[] | undefined;
  protected madeUpNames: string[] | undefined;
  protected rows: Cell[][] = [];
  protected bytes = 0;
  protected hasEnded = false;
  protected failure: { readonly error: unknown } | undefined;
  protected wake: (() => void) | undefined;

  /** Reads on from the server. */
  protected abstract resume(): void;

  get isUnderWay(): boolean {
    return !this.hasEnded && this.failure === undefined;
  }

  async *chunks(): AsyncGenerator<Chunk> {
    for (let isLast = false; !isLast;) {
      if (this.isUnderWay && !this.isFull()) await this.fill();
      if (this.failure !== undefined) throw this.failure.error;
      isLast = this.hasEnded;
      const { names, madeUpNames, rows } = this;
      this.rows = [];
      this.bytes = 0;
      yield { names, ...(madeUpNames && { madeUpNames }), rows };
    }
  }

  protected isFull(): boolean {
    return this.rows.length >= CHUNK_ROWS || (this.bytes >= CHUNK_BYTES && this.rows.length > 0);
  }

  private fill(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, PATIENCE_MS);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
      this.resume();
    });
  }
}
