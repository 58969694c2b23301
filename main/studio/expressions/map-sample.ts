// A map's sample values: its input rows from a preview, then its expressions in a probe.

import { formatPath } from '../../../model/diagnostic.ts';
import { parseJob } from '../../../model/job-file.ts';
import type { MapSample } from '../../../model/map-sample.ts';
import { gatherVariables } from '../../../runtime/run/context-values.ts';
import { UsageError } from '../../../runtime/run/job-error.ts';
import { parseRunOptions } from '../../../runtime/run/run-options.ts';
import type { InspectedJob } from '../lanes.ts';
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
  inspected: Omit<InspectedJob, 'partitions'>,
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
  const set = Object.entries(secrets).map(([name, value]) => `--set=${name}=${value}`);
  const variables = gatherVariables({ ...job, name: inspected.name }, parseRunOptions([...inspected.args, ...set]));

  const width = map.inputs.reduce((sum, { columns }) => sum + columns.length, map.requests.length);
  const page = Math.ceil(MOST_VALUES / width);
  const first = Math.max(0, Math.min(row, count - 1) - (Math.min(row, count - 1) % page));
  const checked = checkCells(map);
  const code = probeCode(map, checked);
  const cells = await runProbe(code, { rows, variables, range: [first, first + page] }, inspected.signal);
  const sources = Object.fromEntries(map.requests.map(({ path, source }) => [formatPath(path), source]));
  const [state] = [...checked.values()].flatMap((cell) => cell.state ?? []);
  const ofState = state === undefined ? [] : [`The map keeps state in ${state}, so a real run may give other values.`];
  return { count, first, pageSize: page, rows: cells, sources, caveats: [...caveats, ...ofState] };
}
