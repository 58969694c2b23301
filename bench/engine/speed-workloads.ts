import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { CLI } from '../places.ts';
import { mysqlLoad } from './mysql-load.ts';
import { jobFile } from './programs.ts';
import { race, type Result } from './race.ts';
import { duration, medianSeconds, ratioFinding } from './report.ts';
import { courseOf, duckdb, millrace, polars, type Finding, type Workload } from './setup.ts';
import type { TableName } from './tables.ts';

/** A start is short and varies much, so it is timed this many times as often. */
const START_ROUNDS = 5;

/** Which of Polars' engines is faster depends on the query and the machine, so both run. */
const againstPeers =
  (job: string, tables: readonly TableName[], most: number): Workload =>
  async (setup) => {
    const peers = [duckdb(setup, job), polars(setup, job, 'streaming'), polars(setup, job, 'in-memory')];
    const results = await race([millrace(setup, job), ...peers], await courseOf(setup, tables));
    return { results, findings: [ratioFinding(job, results, most)] };
  };

const partitions: Workload = async (setup) => {
  const contenders = ['1', '2'].map((count) => millrace(setup, 'transform', '--partitions', count));
  const results = await race(contenders, await courseOf(setup, ['orders']));
  const gain = medianSeconds(results[0]) / medianSeconds(results[1]);
  const measured = `${gain.toFixed(2)} × as fast`;
  return {
    results,
    findings: [{ subject: 'transform, 2 partitions against 1', measured, goal: 'at least 1.6 ×', isMet: gain >= 1.6 }],
  };
};

const start: Workload = async (setup) => {
  const { folder, output, rounds } = await courseOf({ ...setup, rows: 10 }, ['orders']);
  const job = path.join(setup.scratch, 'transform.job.json');
  copyFileSync(jobFile('transform'), job);
  copyFileSync(path.join(folder, 'orders.csv'), path.join(setup.scratch, 'orders.csv'));
  const contenders = [
    { name: 'Node, with nothing to do', args: ['--eval', ''], isIdle: true },
    { ...millrace(setup, 'transform'), name: 'A built script' },
    { name: '`millrace run`', args: [CLI, 'run', job, '--set', `output=${output}`] },
  ];
  // The first run compiles the job.
  await race(contenders, { folder, output, rounds: 1 });
  const results = await race(contenders, { folder, output, rounds: rounds * START_ROUNDS });
  const [bare, built, run] = results;
  return {
    results,
    findings: [
      startFinding('start of a built script, beyond bare Node', built, bare, 0.06),
      startFinding('`millrace run` of an unchanged job, in all', run, undefined, 0.25),
    ],
  };
};

function startFinding(subject: string, result: Result | undefined, base: Result | undefined, most: number): Finding {
  const seconds = medianSeconds(result) - (base === undefined ? 0 : medianSeconds(base));
  return { subject, measured: duration(seconds), goal: `at most ${duration(most)}`, isMet: seconds <= most };
}

export const SPEED_WORKLOADS: Record<string, Workload> = {
  transform: againstPeers('transform', ['orders'], 0.8),
  enrich: againstPeers('enrich', ['orders', 'customers'], 0.8),
  sort: againstPeers('sort', ['orders'], 1),
  join: againstPeers('join', ['orders', 'shipments'], 1),
  'join-sorted': againstPeers('join-sorted', ['orders-sorted', 'shipments-sorted'], 1),
  mysql: mysqlLoad,
  partitions,
  start,
};
