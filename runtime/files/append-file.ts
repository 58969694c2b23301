import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';

/** Adds one file to the end of another, without its first `headBytes` unless that is empty. A failure takes them off again. */
export async function appendFile(from: string, to: string, headBytes: number): Promise<void> {
  const handle = await open(to, 'a');
  try {
    const { size } = await handle.stat();
    try {
      const pieces: AsyncIterable<Buffer> = createReadStream(from, { start: size === 0 ? 0 : headBytes });
      for await (const piece of pieces) await handle.appendFile(piece);
      await handle.sync();
    } catch (error) {
      await handle.truncate(size).catch(() => undefined);
      throw error;
    }
  } finally {
    await handle.close();
  }
}
