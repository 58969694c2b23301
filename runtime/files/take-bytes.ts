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
