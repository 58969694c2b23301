import { closeSync, openSync, readSync } from 'node:fs';

const BLOCK_BYTES = 1 << 20;
const SHOWN_BYTES = 60;

/** Says where two files first differ. Undefined if they have the same bytes. */
export function firstDifference(expected: string, actual: string): string | undefined {
  const [left, right] = [openSync(expected, 'r'), openSync(actual, 'r')];
  const [leftBlock, rightBlock] = [Buffer.alloc(BLOCK_BYTES), Buffer.alloc(BLOCK_BYTES)];
  try {
    for (let offset = 0; ; offset += BLOCK_BYTES) {
      const wanted = leftBlock.subarray(0, readSync(left, leftBlock));
      const found = rightBlock.subarray(0, readSync(right, rightBlock));
      if (!wanted.equals(found)) return describe(wanted, found, offset);
      if (wanted.length === 0) return undefined;
    }
  } finally {
    closeSync(left);
    closeSync(right);
  }
}

function describe(wanted: Buffer, found: Buffer, offset: number): string {
  let at = 0;
  while (wanted[at] === found[at]) at++;
  const around = (bytes: Buffer) =>
    JSON.stringify(bytes.toString('utf8', Math.max(0, at - SHOWN_BYTES), at + SHOWN_BYTES));
  return `at byte ${offset + at}: ${around(found)} in place of ${around(wanted)}`;
}
