// What a report's file has beyond what a run tells its host.

import { readFileSync } from 'node:fs';
import type { RowTotals, RunReport } from '../../model/run-event.ts';
import type { Entry } from '../run/accounts/journal.ts';

interface CallFigures {
  /** The nodes through which it was called, as in `load.accounts`. */
  readonly name: string;
  readonly job: string;
  /** The passes of the loops around it, the outermost first. */
  readonly passes: readonly string[];
  readonly values: string;
  readonly status: RunReport['status'];
  readonly runs: number;
  readonly startMs: number;
  readonly elapsedMs: number;
  readonly cpuMs: number;
  readonly rows: RowTotals;
}

export interface RunFigures {
  readonly cpuMs: number;
  readonly peakMemoryBytes: number;
  readonly jobs: readonly CallFigures[];
}

const tenths = (ms: number) => Math.round(ms * 10) / 10;

export function runFigures(root: Entry): RunFigures {
  return { cpuMs: tenths(root.cpuMs), peakMemoryBytes: peakMemoryBytes(), jobs: callsIn(root, [], []) };
}

function callsIn({ children }: Entry, callers: readonly string[], passes: readonly string[]): CallFigures[] {
  return [...children.values()].flatMap((entry) => {
    const { job, values = '', status, runs, rows } = entry;
    if (job === undefined) return callsIn(entry, callers, entry.isPass ? [...passes, entry.name] : passes);
    const path = [...callers, entry.name];
    const times = { startMs: tenths(entry.startMs), elapsedMs: tenths(entry.elapsedMs), cpuMs: tenths(entry.cpuMs) };
    return [
      { name: path.join('.'), job, passes, values, status, runs, ...times, rows },
      ...callsIn(entry, path, passes),
    ];
  });
}

/** On Linux, `maxRSS` starts at the size of the process that started this one, which may have held a compiler. */
function peakMemoryBytes(): number {
  let status = '';
  try {
    if (process.platform === 'linux') status = readFileSync('/proc/self/status', 'utf8');
  } catch {
    // A sandbox may hide it.
  }
  return 1024 * Number(/^VmHWM:\s*(\d+)/m.exec(status)?.[1] ?? process.resourceUsage().maxRSS);
}
