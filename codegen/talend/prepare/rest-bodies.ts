// The `body` that a tRESTClient has in its schemas. It is a Document, which no column can hold, and mostly just null.

import type { TalendJob, TalendNode } from '../item/process.ts';
import type { TalendColumn } from '../schema.ts';
import { withColumns } from './retype.ts';

/** These never make a Document but by an expression, which would not be translated. */
const PASSING =
  /^t(RESTClient|Map|LogRow|JavaRow|Filter(Row|Columns)|Replicate|Unite|FlowToIterate|WriteJSONField|FileOutputDelimited|Hash(In|Out)put|Warn|Die|Sleep)$/;

const passesOn = ({ component, parameters }: TalendNode) =>
  PASSING.test(component) || (component === 'tFixedFlowInput' && parameters.get('USE_INLINECONTENT')?.value !== 'true');

/** Gives that column the type String, in a job that has a tRESTClient. */
export function withTextBodies(job: TalendJob): TalendJob {
  if (!job.nodes.some(({ component }) => component === 'tRESTClient')) return job;
  const retyped = (column: TalendColumn): TalendColumn =>
    column.name === 'body' && column.type === 'Document' ? { ...column, type: 'String' } : column;
  const changed = (node: TalendNode) => withColumns(node, (columns) => columns.map(retyped));
  return { ...job, nodes: job.nodes.map((node) => (passesOn(node) ? changed(node) : node)) };
}
