// Sends rows in batches, each under a savepoint, and finds the refused ones by halving a batch that fails.

import type { Value } from '../../../model/values/column.ts';
import type { Miss, TableWriter } from '../driver.ts';
import { StatementError } from './faults.ts';
import { MAX_ROW_MIB } from './result-stream.ts';
import type { Text } from './round-trip.ts';
import type { Session } from './session.ts';

export interface TextRow {
  /** Its index among the rows given to `apply`. */
  readonly at: number;
  readonly values: Text[];
  readonly length: number;
}

/** Applies a batch, and gives the rows that had no effect, in order. */
export type BatchSender = (rows: readonly TextRow[]) => Promise<Miss[]>;

/** A sender throws this to have its work undone. Without a refusal, the rows are then sent again. */
export class Setback extends Error {
  constructor(readonly refusal?: string) {
    super(refusal);
  }
}

const MAX_BATCH_ROWS = 8192;
const MAX_BATCH_LENGTH = 16 << 20;
/** A row whose every character needs an escape must still fit in a string. */
const MAX_ROW_LENGTH = (MAX_ROW_MIB << 20) - (1 << 20);

/** `encode` gives a row's texts, or the reason why it is refused. */
export function batchWriter(
  session: Session,
  encode: (values: readonly Value[]) => Text[] | string,
  send: BatchSender,
): TableWriter {
  /** It shrinks to the distance between refusals, so that a run of them costs one statement each. */
  let size = MAX_BATCH_ROWS;
  let sinceRefusal = 0;

  async function* sendAll(rows: readonly TextRow[]): AsyncGenerator<Miss> {
    /** How many of the next rows are known to hold a refused one. */
    let suspects = 0;
    for (let start = 0; start < rows.length;) {
      const batch = takeBatch(rows, start, suspects > 0 ? Math.ceil(suspects / 2) : size);
      const outcome = await attempt(session, () => send(batch));
      if (Array.isArray(outcome)) {
        yield* outcome;
        sinceRefusal += batch.length;
        size = Math.min(MAX_BATCH_ROWS, Math.max(size, sinceRefusal));
        suspects = Math.max(0, suspects - batch.length);
      } else if (batch.length === 1 && outcome.refusal !== undefined) {
        yield* batch.map(({ at }) => ({ at, refusal: outcome.refusal }));
        size = Math.min(MAX_BATCH_ROWS, Math.max(1, sinceRefusal));
        sinceRefusal = suspects = 0;
      } else {
        suspects = batch.length;
        continue;
      }
      start += batch.length;
    }
  }

  return {
    async *apply(rows) {
      const sendable: TextRow[] = [];
      const misses: Miss[] = [];
      for (const [at, row] of rows.entries()) {
        const values = encode(row);
        const length = typeof values === 'string' ? 0 : lengthOf(values);
        if (typeof values === 'string') misses.push({ at, refusal: values });
        else if (length > MAX_ROW_LENGTH)
          misses.push({ at, refusal: `the row is over ${MAX_ROW_MIB - 1} MiB as text` });
        else sendable.push({ at, values, length });
      }
      // Those refused here never reach the server, so they need not break up a batch. They only keep their turn.
      misses.reverse();
      for await (const miss of sendAll(sendable)) {
        yield* misses.splice(misses.findLastIndex(({ at }) => at > miss.at) + 1).reverse();
        yield miss;
      }
      yield* misses.reverse();
    },
  };
}

async function attempt(session: Session, send: () => Promise<Miss[]>): Promise<Miss[] | Setback> {
  try {
    return await session.attempt(send);
  } catch (error) {
    if (error instanceof Setback) return error;
    if (error instanceof StatementError && error.refusal !== undefined) return new Setback(error.refusal);
    throw error;
  }
}

function lengthOf(values: readonly Text[]): number {
  let length = values.length;
  for (const value of values) length += value?.length ?? 0;
  return length;
}

function takeBatch(rows: readonly TextRow[], start: number, most: number): readonly TextRow[] {
  const batch = rows.slice(start, start + most);
  let length = 0;
  const over = batch.findIndex((row) => (length += row.length) > MAX_BATCH_LENGTH);
  return over < 0 ? batch : batch.slice(0, Math.max(1, over));
}
