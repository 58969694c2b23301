// tConvertType converts an Object by the class that it has. Where fixed values come straight to it, that class is known.

import { fixedFlowMode } from '../components/text/fixed-flow-input.ts';
import { carriesRows, nodeNamed, type TalendJob, type TalendNode } from '../item/process.ts';
import type { JavaScope } from '../java/scope.ts';
import { translate } from '../java/translate.ts';
import type { TalendColumn } from '../schema.ts';
import { Settings } from '../settings.ts';
import { Unconvertible, unlessRefused } from '../unconvertible.ts';
import { withColumns } from './retype.ts';

function unknown(name: string): never {
  throw new Unconvertible(`The class of \`${name}\` is not known.`);
}

const NO_SCOPE: JavaScope = { rows: {}, context: unknown, global: unknown, jobField: () => undefined };

export function withTypedObjects(job: TalendJob): TalendJob {
  const converts = (name: string) => nodeNamed(job, name)?.component === 'tConvertType';
  const nodes = job.nodes.map((node) => {
    const flows = job.connections.filter((one) => one.source === node.name && carriesRows(one));
    if (node.component !== 'tFixedFlowInput' || !flows.every(({ target }) => converts(target))) return node;
    const typed = (column: TalendColumn) => (column.type === 'Object' ? typedColumn(node, column) : column);
    return withColumns(node, (columns) => columns.map(typed));
  });
  return { ...job, nodes };
}

function typedColumn(node: TalendNode, column: TalendColumn): TalendColumn {
  const typeOf = (java: string) => unlessRefused(() => translate(java, NO_SCOPE).type) ?? 'Object';
  const types = new Set(cellsOf(node, column).map(typeOf));
  types.delete('null');
  const [type = 'String', other] = types;
  if (other !== undefined || type === 'Object' || type === 'null') return column;
  return { ...column, type: type === 'DecimalText' ? 'BigDecimal' : type, nullable: true, isObject: true };
}

function cellsOf({ parameters }: TalendNode, { name, defaultValue = 'null' }: TalendColumn): string[] {
  const settings = new Settings(parameters);
  const mode = fixedFlowMode(settings);
  const orDefault = (cell = '') => (cell.trim() === '' ? defaultValue : cell);
  if (mode === 'single') return [orDefault(settings.rowOf('VALUES', name)?.VALUE)];
  return mode === 'table' ? settings.table('INTABLE').map((row) => orDefault(row[name])) : ['""', defaultValue];
}
