import type { Subjob } from '../../run/subjob.ts';
import { IDLE_STEPS } from '../../run/targets.ts';

/** Lines for standard output. They wait for the stage's next pause, and are written even if the subjob fails. */
export function linePrinter(subjob: Subjob): { print(line: string): void; flush(): Promise<void> } {
  const waiting: string[] = [];
  const flush = async () => {
    if (waiting.length > 0) await subjob.print(waiting.splice(0).join(''));
  };
  if (subjob.leavesWritersOut) return { print: () => undefined, flush };
  const discard = () => flush().catch(() => undefined);
  subjob.enlist({ ...IDLE_STEPS, kind: 'console', flush, prepare: flush, discard });
  return { print: (line) => void waiting.push(`${subjob.variables.redact(line)}\n`), flush };
}
