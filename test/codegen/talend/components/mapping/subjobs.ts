// Small subjobs around one node each. Several go into one job, since starting a job is what takes time.

import { expect } from 'vitest';
import { runJob } from '../../../../support/run-job.ts';
import { connect, fileNode, imported, item, node, rowsNode, schema, tag } from '../../item.ts';

let count = 0;

/** A line is text, where an empty field is null, or has a Java expression for each column. */
function sourceNode(name, columns, lines) {
  if (typeof lines[0] === 'string') return rowsNode(name, columns, lines);
  return node(name, { USE_SINGLEMODE: false, USE_INTABLE: true, INTABLE: lines }, schema(columns));
}

/**
 * `inputs` are `{ label: [columns, lines] }`, and `outputs` are `{ label: [columns, connector] }`. An output is written
 * to a file of its label. Labels must differ between the subjobs of a job.
 */
export function subjob(component, settings, inputs, outputs, ...more) {
  const name = `${component}_${++count}`;
  const sources = Object.entries(inputs).flatMap(([label, [columns, lines, link]], at) => {
    const source = `tFixedFlowInput_${++count}`;
    return [
      sourceNode(source, columns, lines),
      connect(source, name, label, 'FLOW', link ?? { lineStyle: at > 0 ? 8 : 0 }),
    ];
  });
  const writers = Object.entries(outputs).flatMap(([label, [columns, connector = 'FLOW']]) => {
    const writer = `tFileOutputDelimited_${++count}`;
    return [fileNode(writer, columns, label), connect(name, writer, label, connector)];
  });
  const schemas = Object.entries(outputs).map(([label, [columns, connector]]) => schema(columns, connector, label));
  return [node(name, settings, ...schemas, ...more), ...sources, ...writers];
}

/** A table of a tMap. A cell is `name: expression`, or for a variable `name: [type, expression]`. */
export function table(kind, name, cells = {}, attributes = {}, ...more) {
  const entries = Object.entries(cells).map(([column, cell]) => {
    const [type, expression] = Array.isArray(cell) ? cell : [undefined, cell];
    const declared = type && { type: `id_${type.replace('!', '')}`, nullable: !type.endsWith('!') || undefined };
    return tag('mapperTableEntries', { name: column, expression, ...declared });
  });
  const { filter, ...rest } = attributes;
  const filtering = filter && { activateExpressionFilter: true, expressionFilter: filter };
  return tag(`${kind}Tables`, { name, ...filtering, ...rest }, entries, ...more);
}

/** The lines of each output, from a job that must convert without a fault or a warning. */
export async function linesOf(...subjobs) {
  const { job, remarks } = imported(item(...subjobs.flat()));
  expect(remarks.filter(({ kind }) => kind === 'todo')).toEqual([]);
  const run = await runJob(job, { args: ['--strict'] });
  expect(run.exit, run.stderr).toBe(0);
  return Object.fromEntries(Object.entries(run.files).map(([name, text]) => [name, text.split('\n').slice(0, -1)]));
}

export function nodesOf(parts) {
  const { nodes } = imported(item(...parts)).job;
  return Object.entries(nodes).flatMap(([name, one]) => (/^t(FixedFlowInput|FileOutput)/.test(name) ? [] : [one]));
}

export function refusalOf(parts) {
  return imported(item(...parts))
    .remarks.flatMap(({ kind, text }) => (kind === 'todo' ? text : []))
    .join('\n');
}
