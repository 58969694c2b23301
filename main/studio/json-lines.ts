import type { Context } from 'hono';
import { stream } from 'hono/streaming';

/** Answers with one message to a line, for as long as `produce` lasts. `onDrop` listens for the page going away. */
export function streamJsonLines(
  c: Context,
  produce: (send: (message: object) => void, onDrop: (listener: () => Promise<void> | void) => void) => Promise<void>,
): Response {
  c.header('content-type', 'application/x-ndjson');
  return stream(c, async (lines) => {
    let written: Promise<unknown> = Promise.resolve();
    await produce(
      (message) => void (written = lines.writeln(JSON.stringify(message))),
      (listener) => lines.onAbort(listener),
    );
    await written;
  });
}
