// A map's sample values: its input rows from a preview, then its expressions in a probe.

import { formatPath } from '../../../model/diagnostic.ts';
import { variableTest } from '../../../model/edits/used-variables.ts';
import { parseJob } from '../../../model/job-file.ts';
import type { Job } from '../../../model/job.ts';
import type { MapSample } from '../../../model/map-sample.ts';
import { gatherVariables } from '../../../runtime/run/context-values.ts';
import { UsageError } from '../../../runtime/run/job-error.ts';
import { parseRunOptions } from '../../../runtime/run/run-options.ts';
import type { InspectedJob } from '../inspect/inspected-job.ts';
import { setVariablesAt } from '../inspect/set-variables.ts';
import { checkCells } from './cell-checks.ts';
import { draftedMap } from './drafted-node.ts';
import { probeCode } from './probe-code.ts';
import { runProbe } from './probe-process.ts';
import { sampleInputs } from './sample-inputs.ts';

export interface SampleQuestion {
  readonly node: string;
  /** The index of a main row that the answer must have. */
  readonly row: number;
  readonly reading: string;
  readonly secrets?: Readonly<Record<string, string>>;
}

const MOST_VALUES = 8000;

export async function sampleMap(
  inspected: InspectedJob,
  { node, row, reading, secrets = {} }: SampleQuestion,
): Promise<MapSample> {
  const { job } = parseJob(inspected.text);
  if (job === undefined) throw new UsageError('The job file is damaged.');
  const map = draftedMap(job, node, inspected.project);
  const { main } = map.draft;
  const known = map.inputs.map(({ name }) => name).filter((name) => !map.hidden.includes(name));
  if (main === undefined || !known.includes(main)) throw new UsageError('The columns of the main link are not known.');

  const lookups = map.draft.lookups.map(({ link }) => link).filter((link) => known.includes(link));
  const { count, rows, caveats } = await sampleInputs({ inspected, job, main, lookups, reading });
  const { variables, unknown } = await variablesOfMap(inspected, job, node, secrets);

  const width = map.inputs.reduce((sum, { columns }) => sum + columns.length, map.requests.length);
  const page = Math.ceil(MOST_VALUES / width);
  const first = Math.max(0, Math.min(row, count - 1) - (Math.min(row, count - 1) % page));
  const checked = checkCells(map);
  const code = probeCode(map, checked);
  const cells = await runProbe(code, { rows, variables, range: [first, first + page] }, inspected.signal);
  const sources = Object.fromEntries(map.requests.map(({ path, source }) => [formatPath(path), source]));
  const [state] = [...checked.values()].flatMap((cell) => cell.state ?? []);
  const ofState = state === undefined ? [] : [`The map keeps state in ${state}, so a real run may give other values.`];
  const remembers = map.draft.vars.some(({ remember }) => remember);
  if (remembers && map.draft.lookups.some(({ match }) => match === 'all'))
    ofState.push('`previous` follows only the passes that are shown, so a real run may give other values.');
  return { count, first, pageSize: page, rows: cells, sources, caveats: [...caveats, ...unknown, ...ofState] };
}

/** Only those that the map reads need a value. `unknown` tells of those that the job sets, but cannot now. */
async function variablesOfMap(
  inspected: InspectedJob,
  job: Job,
  node: string,
  secrets: Readonly<Record<string, string>>,
) {
  const declared = Object.keys(job.context ?? {});
  const names = declared.filter(variableTest([job.nodes[node]]));
  const { assignments, missing } = await setVariablesAt({ inspected, job, node, names });
  const given = [...Object.entries(secrets).map(([name, value]) => `${name}=${value}`), ...assignments];
  const options = parseRunOptions([...inspected.args, ...given.map((assignment) => `--set=${assignment}`)]);
  const sets = [...declared.filter((name) => !names.includes(name)), ...(missing?.names ?? [])];
  const variables = gatherVariables({ ...job, name: inspected.name, sets }, options);
  return { variables, unknown: missing ? [missing.message] : [] };
}
