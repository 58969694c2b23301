// How batches get from one partition to another. A stage's code does not know which transport carries them.

import type { Batch } from '../rows/batch.ts';

/** One partition's end of a channel, as the transport calls it. */
export interface Endpoint<Row> {
  /** A batch from the same thread comes as it is, and one from another comes packed. */
  receive(from: number, batch: Batch<Row> | ArrayBuffer): void;
  /** That partition sends no more. */
  ended(from: number): void;
  /** That partition has taken so many of the batches sent to it. */
  taken(by: number, batches: number): void;
  pack(batch: Batch<Row>): ArrayBuffer;
}

/** One partition's end of a channel, as it calls the transport. What it sends to one partition arrives in order. */
export interface Connection<Row> {
  send(to: readonly number[], batch: Batch<Row>): void;
  end(): void;
  acknowledge(from: number, batches: number): void;
}

export interface Transport {
  readonly partitions: number;
  connect<Row>(channel: string, partition: number, endpoint: Endpoint<Row>): Connection<Row>;
}
