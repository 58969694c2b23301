// The smaller job whose one row holds the values that other nodes have given some variables by the time a node runs.

import type { Job } from '../job.ts';
import type { JobOutline, NodeOutline } from '../outline.ts';
import { freeName } from './names.ts';
import { sampleJob, type SampleJob } from './sample-job.ts';

const TELLER: NodeOutline = { summary: '', inputs: [], outputs: [{ name: 'out', role: 'main' }] };

/** The last node before `node` that sets the variable. */
export function setterOf({ subjobs, nodes }: JobOutline, node: string, variable: string): string | undefined {
  const own = subjobs.findIndex((subjob) => subjob.includes(node));
  const first = subjobs[own]?.filter((name) => nodes[name]?.steers?.setsFirst) ?? [];
  const earlier = [...subjobs.slice(0, Math.max(0, own)).flat(), ...first];
  return earlier.findLast((name) => nodes[name]?.steers?.sets?.includes(variable));
}

/** The node itself does not run, so it may be unfinished. The row has a column for each variable. */
export function variablesJob(job: Job, outline: JobOutline, node: string, variables: readonly string[]): SampleJob {
  const teller = freeName('variables', Object.keys(job.nodes));
  const columns = variables.map((name) => ({ name, type: job.context?.[name]?.type }));
  const code = `emit({ ${variables.map((name) => `${name}: context.${name}`).join(', ')} });`;
  return sampleJob(
    { ...job, nodes: { ...job.nodes, [teller]: { component: 'run-code', columns, code } } },
    {
      ...outline,
      nodes: { ...outline.nodes, [teller]: TELLER },
      subjobs: outline.subjobs.map((subjob) => (subjob.includes(node) ? [...subjob, teller] : subjob)),
    },
    [{ from: `${teller}.out` }],
  );
}
