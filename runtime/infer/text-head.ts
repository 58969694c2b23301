// The start of a text file, which is all that inference and previews read.

import { readText } from '../files/read-text.ts';
import type { SourceFile } from '../files/source-file.ts';
import { takeBytes, type Taken } from '../files/take-bytes.ts';

const SAMPLE_BYTES = 1024 * 1024;
export const SAMPLE_ROWS = 20_000;

/** Telling the encoding may look beyond the sample. In any encoding, this many bytes hold more text than the sample. */
const MOST_BYTES = 6 * SAMPLE_BYTES;

export interface TextHead extends Taken {
  /** An encoding that is only the likeliest. */
  readonly guessed?: string;
}

export async function readHead(file: SourceFile, encoding?: string): Promise<TextHead> {
  let guessed: string | undefined;
  const text = readText({ ...file, bytes: () => startOf(file) }, { encoding, onGuess: (name) => (guessed = name) });
  try {
    return { ...(await takeBytes(text, SAMPLE_BYTES)), guessed };
  } finally {
    await text.return();
  }
}

async function* startOf(file: SourceFile): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of file.bytes()) {
    size += chunk.length;
    if (size < MOST_BYTES) {
      yield chunk;
      continue;
    }
    // Half a character would pass for another encoding.
    yield chunk.subarray(
      0,
      chunk.findLastIndex((byte) => byte < 0x80 || byte >= 0xc0),
    );
    return;
  }
}
