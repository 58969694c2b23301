import type { SourceFile } from './source-file.ts';

export interface Taken {
  readonly bytes: Buffer;
  /** Whether the input has ended. */
  readonly last: boolean;
}

/** Joins chunks, after `before`, until at least `wanted` bytes have been added or the input ends. */
export async function takeBytes(chunks: AsyncIterator<Buffer>, wanted: number, before?: Buffer): Promise<Taken> {
  const pieces = before === undefined ? [] : [before];
  for (let added = 0; added < wanted;) {
    const next = await chunks.next();
    if (next.done) return { bytes: Buffer.concat(pieces), last: true };
    pieces.push(next.value);
    added += next.value.length;
  }
  return { bytes: Buffer.concat(pieces), last: false };
}

/** `isEnough` is asked after every chunk up to this size, and then ever more seldom, to keep the work linear. */
const EAGER_BYTES = 16 * 1024;

/** Like `takeBytes`, but ends early if the start says all that is needed, so that a slow pipe is not waited for. */
export async function takeStart(
  chunks: AsyncIterator<Buffer>,
  wanted: number,
  isEnough: (start: Buffer) => boolean,
): Promise<Taken> {
  let taken = await takeBytes(chunks, 1);
  while (!taken.last && taken.bytes.length < wanted && !isEnough(taken.bytes)) {
    const { length } = taken.bytes;
    taken = await takeBytes(chunks, length < EAGER_BYTES ? 1 : Math.min(length, wanted - length), taken.bytes);
  }
  return taken;
}

/** At least so many of a file's first bytes, if it has them. */
export async function headOf(file: SourceFile, wanted: number): Promise<Buffer> {
  const chunks = file.bytes()[Symbol.asyncIterator]();
  return (await takeBytes(chunks, wanted).finally(() => chunks.return?.())).bytes;
}

/** Puts what was taken back before the rest. */
export async function* prepend(head: Buffer, rest: AsyncIterator<Buffer>): AsyncGenerator<Buffer> {
  yield head;
  yield* { [Symbol.asyncIterator]: () => rest };
}
