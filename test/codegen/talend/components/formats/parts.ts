// What the tests of the formats share.

import { expect } from 'vitest';
import { runJob } from '../../../../support/run-job.ts';
import { connect, fileNode, imported, item, node, schema } from '../../item.ts';

export const java = JSON.stringify;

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

/** The job must convert, check and run cleanly. */
export async function run(parts, setting = {}) {
  const { job, remarks } = imported(item(...parts));
  expect(remarks.filter(({ kind }) => kind === 'todo')).toEqual([]);
  const result = await runJob(job, setting);
  expect(result.diagnostics.filter(({ severity }) => severity !== 'hint')).toEqual([]);
  expect(result.exit, result.stderr).toBe(0);
  return { ...result, job, lines: (number) => result.files[`${number}.csv`]?.split('\n').slice(0, -1) };
}

export const refusalOf = (...parts) => imported(item(...parts)).remarks.find(({ kind }) => kind === 'todo')?.text;
