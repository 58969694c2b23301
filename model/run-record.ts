// What is remembered of a run: its figures, and neither rows nor output.

import { z } from 'zod';
import type { RunEvent, RunProgress } from './run-event.ts';

const count = z.number().nonnegative();

/** `cpuMs` is the process's total until then, over all its threads. */
const usagePoint = z.object({ atMs: count, cpuMs: count, memoryBytes: count });

export const runRecord = z.object({
  id: z.string(),
  startedAt: z.iso.datetime(),
  status: z.enum(['running', 'succeeded', 'failed', 'cancelled']),
  /** Equal for runs of a job that means the same. */
  revision: z.string(),
  environment: z.string().optional(),
  elapsedMs: count,
  rows: z.object({ read: count, written: count, rejected: count }),
  links: z.record(z.string(), z.array(count).readonly()),
  stages: z.array(z.object({ name: z.string(), startMs: count, elapsedMs: count, busyMs: count })).readonly(),
  usage: z.array(usagePoint).readonly(),
  failure: z.object({ message: z.string(), node: z.string().optional(), link: z.string().optional() }).optional(),
});

export type RunRecord = z.infer<typeof runRecord>;
export type UsagePoint = z.infer<typeof usagePoint>;

const MOST_POINTS = 300;

export function newRecord(known: Pick<RunRecord, 'id' | 'startedAt' | 'revision' | 'environment'>): RunRecord {
  const rows = { read: 0, written: 0, rejected: 0 };
  return { ...known, status: 'running', elapsedMs: 0, rows, links: {}, stages: [], usage: [] };
}

export function recorded(record: RunRecord, event: Exclude<RunEvent, { kind: 'note' }>): RunRecord {
  if (event.kind === 'progress') return withProgress(record, event.progress);
  return { ...withProgress(record, event.report), status: event.report.status, failure: event.report.failure };
}

function withProgress(record: RunRecord, { elapsedMs, rows, links, stages = [], usage }: RunProgress): RunRecord {
  const points = usage ? [...record.usage, { atMs: elapsedMs, ...usage }] : record.usage;
  return { ...record, elapsedMs, rows, links, stages, usage: points.length > MOST_POINTS ? thinned(points) : points };
}

/** Joins the two neighbours that lie closest, so that points stay evenly spread and no peak of memory is lost. */
function thinned(points: readonly UsagePoint[]): UsagePoint[] {
  const spans = points.slice(2).map(({ atMs }, at) => atMs - (points[at]?.atMs ?? 0));
  const dropped = 1 + spans.indexOf(Math.min(...spans));
  const peak = points[dropped]?.memoryBytes ?? 0;
  return points
    .map((point, at) => (at === dropped + 1 ? { ...point, memoryBytes: Math.max(peak, point.memoryBytes) } : point))
    .filter((_point, at) => at !== dropped);
}

/** Over the time since the point before. 100 is one core. The first point has no such time. */
export function cpuPercents(usage: readonly UsagePoint[]): (number | null)[] {
  return usage.map(({ atMs, cpuMs }, at) => {
    const before = usage[at - 1];
    return before && atMs > before.atMs ? (100 * (cpuMs - before.cpuMs)) / (atMs - before.atMs) : null;
  });
}
