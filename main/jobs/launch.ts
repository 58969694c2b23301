// Runs a built job in a process of its own.

import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { constants } from 'node:os';
import path from 'node:path';
import { Duplex } from 'node:stream';
import type { RunCommand, RunEvent } from '../../model/run-event.ts';
import { DEBUG_FD } from '../../runtime/run/trace/debug-channel.ts';
import { sharedStreams } from './shared-streams.ts';

export interface Launch {
  readonly script: string;
  /** Where the job's relative paths start. */
  readonly base: string;
  /** The script's flags. */
  readonly args: readonly string[];
  /** Added to this process's environment. */
  readonly env?: Readonly<Record<string, string>>;
  readonly onEvent?: (event: RunEvent) => void;
  /** Without it, the job shares this process's terminal. */
  readonly onOutput?: (stream: 'stdout' | 'stderr', text: string) => void;
  /** Opens a pipe that the job can wait on, for the debugger. */
  readonly onChannel?: (channel: Duplex) => void;
}

export interface RunningJob {
  /** A job that has not ended after `graceMs` is killed: an endless expression never notices a cancel. */
  cancel(graceMs?: number): void;
  /** The exit code: 128 and the signal's number, if one killed it. */
  readonly exited: Promise<number>;
}

export function launchJob({ script, base, args, env, onEvent, onOutput, onChannel }: Launch): RunningJob {
  const child = spawn(process.execPath, [script, `--base=${base}`, ...args], {
    stdio: onOutput ? ['ignore', 'pipe', 'pipe', 'ipc', ...(onChannel ? ['pipe' as const] : [])] : sharedStreams(args),
    env: { ...process.env, ...env, NODE_PATH: nativeModulePath() },
    windowsHide: true,
  });
  const channel = child.stdio[DEBUG_FD];
  if (channel instanceof Duplex) onChannel?.(channel);
  if (onEvent) child.on('message', onEvent);
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.setEncoding('utf8').on('data', (text: string) => onOutput?.(stream, text));
  }
  return {
    cancel(graceMs) {
      if (graceMs !== undefined) setTimeout(() => child.kill('SIGKILL'), graceMs).unref();
      // The job may have ended already, which is as good.
      child.send('cancel' satisfies RunCommand, () => undefined);
    },
    exited: new Promise((resolve, reject) => {
      child.on('error', reject);
      child.on('close', (code, signal) => resolve(code ?? 128 + (signal ? constants.signals[signal] : 0)));
    }),
  };
}

/** A cached script lies far from the app, so it is told where the app finds its native modules. */
function nativeModulePath(): string {
  return (createRequire(import.meta.url).resolve.paths('@photostructure/sqlite') ?? []).join(path.delimiter);
}
