// tConvertType converts an Object by the class that it has. Where fixed values come straight to it, that class is known.

import { carriesRows, type TalendJob, type TalendNode } from '../item/process.ts';
import type { JavaScope } from '../java/scope.ts';
import { translate } from '../java/translate.ts';
import type { JavaValue } from '../java/values.ts';
import type { TalendColumn } from '../schema.ts';
import { Settings } from '../settings.ts';
import { Unconvertible } from '../unconvertible.ts';

function unknown(name: string): never {
  throw new Unconvertible(`The class of \`${name}\` is not known.`);
}

const NO_SCOPE: JavaScope = { rows: {}, context: unknown, global: unknown, jobField: () => undefined };

export function withTypedObjects(job: TalendJob): TalendJob {
  const converts = (name: string) => job.nodes.some((node) => node.name === name && node.component === 'tConvertType');
  const nodes = job.nodes.map((node) => {
    const flows = job.connections.filter((one) => one.source === node.name && carriesRows(one));
    if (node.component !== 'tFixedFlowInput' || !flows.every(({ target }) => converts(target))) return node;
    const typed = (column: TalendColumn) => (column.type === 'Object' ? typedColumn(node, column) : column);
    return { ...node, schemas: node.schemas.map((schema) => ({ ...schema, columns: schema.columns.map(typed) })) };
  });
  return { ...job, nodes };
}

function typedColumn(node: TalendNode, column: TalendColumn): TalendColumn {
  const types = new Set(cellsOf(node, column).map(typeOf));
  types.delete('null');
  const [type = 'String', other] = types;
  if (other !== undefined || type === 'Object' || type === 'null') return column;
  return { ...column, type: type === 'DecimalText' ? 'BigDecimal' : type, nullable: true, isObject: true };
}

function cellsOf({ parameters }: TalendNode, { name, defaultValue = 'null' }: TalendColumn): string[] {
  const settings = new Settings(parameters);
  const [hasTable, hasContent] = [settings.flag('USE_INTABLE'), settings.flag('USE_INLINECONTENT')];
  const orDefault = (cell = '') => (cell.trim() === '' ? defaultValue : cell);
  if (settings.flag('USE_SINGLEMODE', !hasTable && !hasContent))
    return [orDefault(settings.table('VALUES').find(({ SCHEMA_COLUMN }) => SCHEMA_COLUMN === name)?.VALUE)];
  return hasTable ? settings.table('INTABLE').map((row) => orDefault(row[name])) : ['""', defaultValue];
}

function typeOf(source: string): JavaValue['type'] {
  try {
    return translate(source, NO_SCOPE).type;
  } catch (error) {
    if (error instanceof Unconvertible) return 'Object';
    throw error;
  }
}
