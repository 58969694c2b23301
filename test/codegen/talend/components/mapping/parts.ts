// Small subjobs around one node each. Several go into one job, since starting a job is what takes time.

import { imported, runWell } from '../../import-job.ts';
import { connect, fileNode, item, node, rowsNode, schema, tag } from '../../item.ts';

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

/** The lines of each output. */
export async function linesOf(...subjobs) {
  const { files, lines } = await runWell(subjobs);
  return Object.fromEntries(Object.keys(files).map((name) => [name, lines(name)]));
}

export function nodesOf(parts) {
  const { nodes } = imported(item(...parts)).job;
  return Object.entries(nodes).flatMap(([name, one]) => (/^t(FixedFlowInput|FileOutput)/.test(name) ? [] : [one]));
}
