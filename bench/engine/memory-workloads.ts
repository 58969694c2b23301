// Peak memory, and how time grows with the rows. DuckDB runs only to give the expected output.

import { race, type Result } from './race.ts';
import { medianSeconds, peakMiB } from './report.ts';
import { courseOf, duckdb, millrace, type Finding, type Setup, type Workload } from './setup.ts';
import { TABLES, type TableName } from './tables.ts';

const BOUNDED = ['--memory', '256MB'];
const MOST_GROWTH = 13;

async function verifiedRun(setup: Setup, job: string, tables: readonly TableName[], flags: string[]): Promise<Result> {
  const ours = millrace(setup, job, ...flags);
  const [result] = await race([ours, duckdb(setup, job)], await courseOf(setup, tables));
  return { name: `${ours.name}, ${setup.rows.toLocaleString('en')} rows`, runs: result?.runs ?? [] };
}

const atTwoSizes =
  (job: string, tables: readonly TableName[], flags: string[], mostMiB: number): Workload =>
  async (setup) => {
    const small = await verifiedRun(setup, job, tables, flags);
    const large = await verifiedRun({ ...setup, rows: setup.rows * 10 }, job, tables, flags);
    const peaks = [peakMiB(small), peakMiB(large)];
    const growth = medianSeconds(large) / medianSeconds(small);
    const findings: Finding[] = [
      {
        subject: `${job}, peak memory at both sizes`,
        measured: `${peaks.map((peak) => peak.toFixed(0)).join(' and ')} MiB`,
        goal: `under ${mostMiB} MiB`,
        isMet: Math.max(...peaks) < mostMiB,
      },
      {
        subject: `${job}, ten times the rows`,
        measured: `${growth.toFixed(1)} × as long`,
        goal: `at most ${MOST_GROWTH} ×`,
        isMet: growth <= MOST_GROWTH,
      },
    ];
    return { results: [small, large], findings };
  };

const largeLookup: Workload = async (setup) => {
  const result = await verifiedRun(setup, 'lookup', ['orders', 'vouchers'], []);
  const entries = TABLES.vouchers.count(setup.rows);
  const measured = `${entries.toLocaleString('en')} entries in ${peakMiB(result).toFixed(0)} MiB`;
  return {
    results: [result],
    findings: [{ subject: 'lookup', measured, goal: 'more than 2²⁴ entries', isMet: entries > 2 ** 24 }],
  };
};

export const MEMORY_WORKLOADS: Record<string, Workload> = {
  'memory-transform': atTwoSizes('transform', ['orders'], [], 150),
  'memory-sort': atTwoSizes('sort', ['orders'], BOUNDED, 512),
  'memory-join': atTwoSizes('join', ['orders', 'shipments'], BOUNDED, 512),
  'memory-aggregate': atTwoSizes('aggregate', ['orders'], BOUNDED, 512),
  'memory-dedupe': atTwoSizes('dedupe', ['orders'], BOUNDED, 512),
  'memory-lookup': largeLookup,
};
