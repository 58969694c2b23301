// Jobs often hold leftovers: nodes that need rows and get none. Talend never runs them, nor what only they lead to.

import { sourcesOf, type TalendJob } from '../item/process.ts';

const NEEDS_ROWS =
  /Output|^t(LogRow|Map|Join|Filter(Row|Columns)|Aggregate\w*Row|(Sort|Uniq|Java|Split|Sample)Row|Replicate|Unite|Replace|ConvertType|(Den|N)ormalize|Extract\w+Fields|SchemaComplianceCheck|FlowToIterate)$/;

export function withoutIdleNodes(job: TalendJob): TalendJob {
  const idle = new Set(
    job.nodes.flatMap(({ name, component }) =>
      NEEDS_ROWS.test(component) && sourcesOf(job.connections, name).length === 0 ? name : [],
    ),
  );
  for (const name of idle)
    for (const { source, target } of job.connections)
      if (source === name && sourcesOf(job.connections, target).every((other) => idle.has(other))) idle.add(target);
  // A job that is nothing else, or whose work hangs on them, is unfinished, and placeholders say so.
  const isNeeded = job.connections.some(({ source, target }) => idle.has(source) && !idle.has(target));
  if (isNeeded || idle.size === job.nodes.length) return job;
  return {
    ...job,
    nodes: job.nodes.filter(({ name }) => !idle.has(name)),
    connections: job.connections.filter(({ source }) => !idle.has(source)),
  };
}
