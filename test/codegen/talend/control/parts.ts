// Short ways to write the nodes and triggers of a Talend job.

import { run } from '../import-job.ts';
import { connect, node, schema } from '../item.ts';

const CONNECTORS = {
  ok: 'SUBJOB_OK',
  error: 'SUBJOB_ERROR',
  done: 'COMPONENT_OK',
  fails: 'COMPONENT_ERROR',
  each: 'ITERATE',
};

/** `'tLoop_1 each tWarn_1'`, or `'a row1 b'` for rows, or `'a if b JAVA'`. */
export function links(...lines: string[]) {
  return lines.map((line) => {
    const [from, kind, to, ...java] = line.split(' ');
    if (kind === 'if') return connect(from, to, 'If', 'RUN_IF', { settings: { CONDITION: java.join(' ') } });
    return connect(from, to, kind, CONNECTORS[kind] ?? 'FLOW');
  });
}

export const get = (key, type = 'String') => `((${type})globalMap.get("${key}"))`;
export const warn = (number, java = `"${number}"`) => node(`tWarn_${number}`, { MESSAGE: java });
export const loop = (number, from, to) => node(`tLoop_${number}`, { FORLOOP: true, FROM: from, TO: to, STEP: 1 });
export const failing = (number) => node(`tFileDelete_${number}`, { FILENAME: '"absent"', FAILON: true });

export function put(number, values, ...more) {
  const VARIABLES = Object.entries(values).map(([key, VALUE]) => ({ KEY: `"${key}"`, VALUE }));
  return node(`tSetGlobalVar_${number}`, { VARIABLES }, ...more);
}

const cells = (values) =>
  Object.entries(values).map(([column, VALUE]) => ({ SCHEMA_COLUMN: column.split(' ')[0], VALUE }));

/** `{ 'n Integer': JAVA }` */
export const oneRow = (number, values) =>
  node(
    `tFixedFlowInput_${number}`,
    { USE_SINGLEMODE: true, NB_ROWS: 1, VALUES: cells(values) },
    schema(Object.keys(values)),
  );
export const toFlow = (number, values) =>
  node(`tIterateToFlow_${number}`, { MAPPING: cells(values) }, schema(Object.keys(values)));

export const saidIn = (stderr: string) => Array.from(stderr.matchAll(/tWarn_\w+: (.*)/g), ([, text]) => text);

/** `said` has the texts of the tWarns, in order. */
export async function runTold(parts, setting?) {
  const result = await run(parts, setting);
  return { ...result, said: saidIn(result.stderr) };
}
