// A value that we cannot hold, such as an Object, is no obstacle if the next node never reads it.

import { carriesRows, type TalendConnection, type TalendJob, type TalendNode } from '../item/process.ts';
import type { TalendColumn } from '../schema.ts';
import { Settings } from '../settings.ts';

const HARD_TYPES = /^(Object|Document|List|byte\[\])$/;

/** Takes such columns out of each tFixedFlowInput that gives its values by name. */
export function withoutUnreadColumns(job: TalendJob): TalendJob {
  const nodes = job.nodes.map((node) => {
    if (node.component !== 'tFixedFlowInput' || new Settings(node.parameters).flag('USE_INLINECONTENT')) return node;
    const flows = job.connections.filter((one) => one.source === node.name && carriesRows(one));
    const isKept = (column: TalendColumn) =>
      !HARD_TYPES.test(column.type) || flows.some((flow) => mayRead(job, flow, column));
    return { ...node, schemas: node.schemas.map((schema) => ({ ...schema, columns: schema.columns.filter(isKept) })) };
  });
  return { ...job, nodes };
}

function mayRead({ nodes }: TalendJob, { target }: TalendConnection, { name }: TalendColumn): boolean {
  const reader = nodes.find((node) => node.name === target);
  if (reader === undefined || !/^t(ConvertType|FilterColumns)$/.test(reader.component)) return true;
  const settings = new Settings(reader.parameters);
  if (reader.component === 'tFilterColumns' || settings.flag('AUTOCAST')) return hasColumn(reader, name);
  return settings.table('MANUALTABLE').some((line) => line.INPUT_COLUMN === name);
}

function hasColumn({ schemas }: TalendNode, name: string): boolean {
  return schemas.some(({ columns }) => columns.some((column) => column.name === name));
}
