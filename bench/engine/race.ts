// Times whole processes in turn, and holds each one's output against the first.

import { spawnSync } from 'node:child_process';
import { renameSync, rmSync } from 'node:fs';
import { firstDifference } from './first-difference.ts';

export interface Contender {
  readonly name: string;
  /** For Node. */
  readonly args: readonly string[];
  /** True if it has no output to compare. */
  readonly isIdle?: boolean;
}

export interface Course {
  readonly folder: string;
  /** The file that each contender writes. */
  readonly output: string;
  readonly rounds: number;
  /** The built usage-probe.ts. Without it, only wall time is taken. */
  readonly probe?: string;
  /** These two are not timed. */
  readonly beforeRun?: () => Promise<unknown>;
  readonly afterRun?: () => Promise<unknown>;
}

export interface Usage {
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly peakMiB: number;
}

export interface Result {
  readonly name: string;
  readonly runs: readonly Usage[];
}

/** Gives a result for each contender, in their order. Throws if one fails, or if any output differs. */
export async function race(contenders: readonly Contender[], course: Course): Promise<Result[]> {
  const { output, rounds, beforeRun, afterRun } = course;
  const lanes = contenders.map((contender) => ({ contender, runs: new Array<Usage>() }));
  const expected = `${output}.expected`;
  let first: string | undefined;
  try {
    for (let round = 0; round < rounds; round++) {
      for (const { contender, runs } of round % 2 === 0 ? lanes : lanes.toReversed()) {
        rmSync(output, { force: true });
        await beforeRun?.();
        runs.push(timeProcess(contender, course));
        await afterRun?.();
        if (contender.isIdle) continue;
        if (first === undefined) renameSync(output, expected);
        else requireSame(expected, output, `${contender.name} and ${first}`);
        first ??= contender.name;
      }
    }
  } finally {
    for (const file of [output, expected]) rmSync(file, { force: true });
  }
  return lanes.map(({ contender, runs }) => ({ name: contender.name, runs }));
}

function requireSame(expected: string, actual: string, who: string): void {
  const difference = firstDifference(expected, actual);
  if (difference !== undefined) throw new Error(`${who} differ ${difference}`);
}

function timeProcess({ name, args }: Contender, { folder, probe }: Course): Usage {
  const all = probe === undefined ? args : ['--require', probe, ...args];
  const started = performance.now();
  const { status, signal, stderr, output } = spawnSync(process.execPath, all, {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${name} ended with ${signal ?? String(status)}:\n${stderr}`);
  const [cpuSeconds = NaN, peakMiB = NaN] =
    output[3]
      ?.match(/(\S+) (\S+)\n$/)
      ?.slice(1)
      .map(Number) ?? [];
  return { seconds, cpuSeconds, peakMiB };
}
