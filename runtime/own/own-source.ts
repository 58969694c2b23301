import type { AnyRow } from '../../model/values/column.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { BATCH_ROWS } from '../rows/batch.ts';
import type { Stage, Subjob } from '../run/subjob.ts';
import { failure, settingsOf, start, type OwnCode, type OwnPlace } from './own-code.ts';
import { rowGate, type OwnOutput } from './row-gate.ts';

interface ReadFunction<Settings> {
  readonly read: (node: { settings: Settings; signal: AbortSignal }) => Rows | Promise<Rows>;
}

type Rows = Iterable<object> | AsyncIterable<object>;

/** A slow source's rows move on, and a cancel is noticed, at least this often while rows come. */
const PAUSE_EVERY_MS = 50;

/** A project's own component that makes rows. */
export function ownSource<Settings>(
  subjob: Subjob,
  own: OwnPlace & OwnOutput,
  code: OwnCode<ReadFunction<Settings>>,
): { run(stage: Stage): Promise<void> } {
  const gate = rowGate(own);
  let count = 0;

  /** An error in the consumer's loop closes this generator without passing through its `catch`. */
  async function* chunks(): AsyncGenerator<AnyRow[]> {
    const { read } = start(own, code);
    let [chunk, since]: [AnyRow[], number] = [[], performance.now()];
    try {
      const rows = await read({ settings: settingsOf<Settings>(own), signal: subjob.stop });
      if (!isRows(rows)) throw new TypeError('`read` must yield its rows, or return a list of them');
      for await (const given of rows) {
        chunk.push(gate(given, {}));
        if (chunk.length < BATCH_ROWS && performance.now() - since < PAUSE_EVERY_MS) continue;
        yield chunk;
        [chunk, since] = [[], performance.now()];
      }
    } catch (error) {
      subjob.stop.throwIfAborted();
      // The rows before the bad one may be all that a preview wants.
      yield chunk;
      throw failure(own, `row ${count + 1}: ${messageOf(error)}`);
    }
    yield chunk;
  }

  return {
    async run(stage) {
      for await (const chunk of chunks()) {
        for (const row of chunk) {
          subjob.position = count++;
          subjob.totals.read++;
          own.onRow?.(row);
        }
        await stage.pause();
      }
    },
  };
}

function isRows(value: unknown): boolean {
  return typeof value === 'object' && value !== null && (Symbol.iterator in value || Symbol.asyncIterator in value);
}
