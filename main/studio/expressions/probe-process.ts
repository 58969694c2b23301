import { spawn } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { bundleJob } from '../../../codegen/bundle/bundle.ts';
import type { SampleRow } from '../../../model/map-sample.ts';
import type { ProbeRequest } from '../../../runtime/probe/probe-plan.ts';
import { UsageError } from '../../../runtime/run/job-error.ts';
import { runtimeFolder } from '../../app-paths.ts';

/** The probe gives up on an endless cell by itself. This is for a map with many. */
const PATIENCE_MS = 15_000;
const GAVE_UP = 'The expressions took too long or too much memory, so their sample was stopped.';

/** Runs a probe's code in a process of its own, which the signal ends. */
export async function runProbe(code: string, request: ProbeRequest, signal?: AbortSignal): Promise<SampleRow[]> {
  const { script } = await bundleJob(code, runtimeFolder);
  const folder = await mkdtemp(path.join(tmpdir(), 'millrace-probe-'));
  try {
    const file = path.join(folder, 'probe.mjs');
    await writeFile(file, script);
    signal?.throwIfAborted();
    const child = spawn(process.execPath, [file], {
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      serialization: 'advanced',
      timeout: PATIENCE_MS,
      killSignal: 'SIGKILL',
      signal,
      windowsHide: true,
    });
    return await new Promise<SampleRow[]>((resolve, reject) => {
      child.once('message', (rows: SampleRow[]) => resolve(rows));
      child.on('error', reject);
      child.on('close', () => reject(new UsageError(GAVE_UP)));
      child.send(request, () => undefined);
    });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
