// A value that we cannot hold, such as an Object, is no obstacle if the next node never reads it.

import { namesOf } from '../../../model/column-types.ts';
import { allColumnsOf, carriesRows, nodeNamed, type TalendConnection, type TalendJob } from '../item/process.ts';
import type { TalendColumn } from '../schema.ts';
import { Settings } from '../settings.ts';
import { withColumns } from './retype.ts';

const HARD_TYPES = /^(Object|Document|List|byte\[\])$/;

/** Takes such columns out of each tFixedFlowInput that gives its values by name. */
export function withoutUnreadColumns(job: TalendJob): TalendJob {
  const nodes = job.nodes.map((node) => {
    if (node.component !== 'tFixedFlowInput' || new Settings(node.parameters).flag('USE_INLINECONTENT')) return node;
    const flows = job.connections.filter((one) => one.source === node.name && carriesRows(one));
    const isKept = (column: TalendColumn) =>
      !HARD_TYPES.test(column.type) || flows.some((flow) => mayRead(job, flow, column));
    return withColumns(node, (columns) => columns.filter(isKept));
  });
  return { ...job, nodes };
}

function mayRead(job: TalendJob, { target }: TalendConnection, { name }: TalendColumn): boolean {
  const reader = nodeNamed(job, target);
  if (reader === undefined || !/^t(ConvertType|FilterColumns)$/.test(reader.component)) return true;
  const settings = new Settings(reader.parameters);
  if (reader.component === 'tFilterColumns' || settings.flag('AUTOCAST'))
    return namesOf(allColumnsOf(reader)).includes(name);
  return settings.table('MANUALTABLE').some((line) => line.INPUT_COLUMN === name);
}
