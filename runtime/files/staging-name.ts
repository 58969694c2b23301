// The hidden names of files that are still being written. Each names its machine and process, and not its target,
// whose name may already be as long as names get.

import { readdir, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { codeOf } from '../run/system-cause.ts';

const SUFFIX = '.millrace-staging';

const machinePrefix = () =>
  `.${hostname()
    .replace(/[^\w-]/g, '_')
    .slice(0, 64)}.`;

export function stagingName(pid = process.pid): string {
  return `${machinePrefix()}${pid}.${Math.random().toString(36).slice(2)}${SUFFIX}`;
}

export function isStaging(path: string): boolean {
  return path.endsWith(SUFFIX);
}

/** A killed run cannot tidy up, so the next one that writes to the folder does, as far as it is allowed to. */
export async function removeAbandoned(folder: string): Promise<void> {
  const prefix = machinePrefix();
  for (const name of await readdir(folder).catch(() => [])) {
    if (!isStaging(name) || !name.startsWith(prefix) || !hasEnded(parseInt(name.slice(prefix.length)))) continue;
    await rm(join(folder, name)).catch(() => undefined);
  }
}

function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}
