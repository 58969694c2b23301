// The process in which the studio runs a map's expressions on sample rows. It answers one request, and ends.

import { deserialize } from 'node:v8';
import { createContext, runInContext } from 'node:vm';
import type { SampleRow } from '../../model/map-sample.ts';
import { Variables } from '../run/variables.ts';
import { loadLookup } from './probe-lookup.ts';
import type { ProbePlan, ProbeRequest, ProbeRows } from './probe-plan.ts';
import { probeRow, type Probe } from './probe-row.ts';

const ROW_PATIENCE_MS = 1000;
/** Only a call through a context can be given a time limit. */
const watched = createContext();

/** @public The probe's generated script calls this. */
export function probeMap(plan: ProbePlan): void {
  // As in a job's own process, no result may depend on the machine's zone.
  process.env.TZ = 'UTC';
  process.once('message', (request: ProbeRequest) => {
    process.send?.(answer(plan, request), () => process.exit());
  });
}

function answer(plan: ProbePlan, { rows: serialised, variables, range }: ProbeRequest): SampleRow[] {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- the studio of this same build wrote it
  const rows: ProbeRows = deserialize(serialised);
  const loaded = plan.lookups.map((lookup) => {
    const all = rows.get(lookup.link);
    const named = [...lookup.keys.map(({ column }) => column), lookup.asOf?.column, lookup.asOf?.until];
    const hasKeys = named.every((column) => column === undefined || lookup.columns.some(({ name }) => name === column));
    return all && hasKeys ? loadLookup(lookup, all) : undefined;
  });
  const previous = Object.fromEntries(plan.remembered.map(({ name }) => [name, null]));
  const probe: Probe = { plan, loaded, previous, variables: new Variables(variables), endless: new Set() };
  const [start, end] = range;
  const skipped = plan.remembered.length > 0 ? 0 : start;
  return (rows.get(plan.main.link) ?? [])
    .slice(skipped, end)
    .map((row) => patiently(probe, () => probeRow(probe, row)))
    .slice(start - skipped);
}

/** Starts again without each cell that was running when the time ran out, so that the others still get values. */
function patiently(probe: Probe, work: () => SampleRow): SampleRow {
  for (;;) {
    const done: SampleRow[] = [];
    try {
      watched.work = () => done.push(work());
      runInContext('work()', watched, { timeout: ROW_PATIENCE_MS });
    } catch (error) {
      if (probe.running === undefined || probe.endless.has(probe.running)) throw error;
      probe.endless.add(probe.running);
    }
    if (done[0]) return done[0];
  }
}
