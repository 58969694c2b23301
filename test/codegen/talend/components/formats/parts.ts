// What the tests of the formats share.

import { runWell } from '../../import-job.ts';
import { connect, fileNode, java, node, schema } from '../../item.ts';

/** A table of queries. Each is `[column, path, more attributes]`, and one with no path is blank. */
export const queries = (columns) =>
  columns.map(([column, path]) => ({
    SCHEMA_COLUMN: column.split(' ')[0],
    QUERY: path === undefined ? '' : java(path),
  }));

export const columnsOf = (columns) => columns.map(([column, , more]) => [column, more]);

/** Writes a node's rows to `NUMBER.csv`. */
export function saved(source, number, columns, connector = 'FLOW') {
  const writer = `tFileOutputDelimited_${number}`;
  return [fileNode(writer, columns, `${number}.csv`), connect(source, writer, `saved${number}`, connector)];
}

export const reader = (name, number, settings, columns, ...more) => [
  node(`${name}_${number}`, settings, schema(columnsOf(columns)), ...more),
  ...saved(`${name}_${number}`, number, columnsOf(columns)),
];

/** Its `lines` go by the numbers that `saved` got. */
export async function runSaved(parts, setting?) {
  const result = await runWell(parts, setting);
  return { ...result, lines: (number) => result.lines(`${number}.csv`) };
}
