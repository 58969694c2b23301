// The last runs of each job. They are the user's, and kept apart from the project.

import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { runRecord, type RunRecord } from '../../../model/run-record.ts';
import { takingTurns } from '../../../model/turns.ts';
import { inUserData } from '../../app-paths.ts';
import { digestOf } from '../digest.ts';
import { readStored } from '../memory/stored.ts';

const VERSION = 1;
const MOST_RUNS = 20;
const MOST_JOBS = 500;
const historyFolder = () => inUserData('run-history');

const history = z.object({ version: z.literal(VERSION), runs: z.array(z.unknown()) });

/** Changes take turns, so that two runs which end together are both kept. */
const inTurn = takingTurns();

export function historyFileOf(jobPath: string): string {
  return path.join(historyFolder(), `${digestOf(jobPath, 32)}.json`);
}

/** The newest first. What is missing or damaged is left out. */
export async function earlierRuns(jobPath: string): Promise<RunRecord[]> {
  const { runs = [] } = (await readStored(historyFileOf(jobPath), history)) ?? {};
  return runs.flatMap((run) => runRecord.safeParse(run).data ?? []);
}

export function rememberRun(jobPath: string, record: RunRecord): Promise<void> {
  return inTurn(async () => {
    // Parsing leaves out what the record has no place for, such as a failure's row.
    const runs = [runRecord.parse(record), ...(await earlierRuns(jobPath))].slice(0, MOST_RUNS);
    await mkdir(historyFolder(), { recursive: true, mode: 0o700 });
    await writeFileAtomic(historyFileOf(jobPath), JSON.stringify({ version: VERSION, runs }), { mode: 0o600 });
    await dropOldestJobs();
  });
}

export function forgetRuns(jobPath: string): Promise<void> {
  return inTurn(() => rm(historyFileOf(jobPath), { force: true }));
}

async function dropOldestJobs(): Promise<void> {
  const files = (await readdir(historyFolder())).map((name) => path.join(historyFolder(), name));
  if (files.length <= MOST_JOBS) return;
  const dated = await Promise.all(files.map(async (file) => ({ file, at: (await stat(file)).mtimeMs })));
  for (const { file } of dated.sort((a, b) => b.at - a.at).slice(MOST_JOBS)) await rm(file, { force: true });
}
