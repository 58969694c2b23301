// A line of JSON each way, over a pipe from the host. Stages are synchronous loops, so only a blocking read can pause one.

import { readSync, writeSync } from 'node:fs';
import type { DebugEvent, DebugOrder } from '../../../model/debug.ts';
import { codeOf } from '../system-cause.ts';

/** The one after the standard streams and Node's own channel. */
export const DEBUG_FD = 4;
const NEWLINE = 10;

export function tell(event: DebugEvent): void {
  const bytes = Buffer.from(`${JSON.stringify(event)}\n`);
  for (let at = 0; at < bytes.length;) at += orExit(() => writeSync(DEBUG_FD, bytes, at));
}

/** The host sends an order only when one is awaited, so a read never runs into the next. */
export function awaitOrder(): DebugOrder {
  const chunks: Buffer[] = [];
  while (chunks.at(-1)?.at(-1) !== NEWLINE) {
    const chunk = Buffer.allocUnsafe(16 * 1024);
    const length = orExit(() => readSync(DEBUG_FD, chunk));
    chunks.push(chunk.subarray(0, length));
  }
  // eslint-disable-next-line @typescript-eslint/no-unsafe-return -- a host of this same version wrote it
  return JSON.parse(Buffer.concat(chunks).toString());
}

/** A closed pipe ends the session. Nothing has been written, so there is nothing to undo. */
function orExit(transfer: () => number): number {
  try {
    return transfer() || process.exit(130);
  } catch (error) {
    return codeOf(error) === 'EINTR' ? orExit(transfer) : process.exit(130);
  }
}
