// Many small subjobs in one job, since each job costs a process.

import { expect } from 'vitest';
import { connect, fileNode, imported, item, node, runImported, schema } from '../../item.ts';

export const quoted = JSON.stringify;

const ERRORS = ['errorCode', 'errorMessage'];

/** A node whose rows go to `NAME.out`, and with `rejects` whose rejects go to `NAME.bad`. */
export function saved(name, settings, columns, { rejects = false } = {}) {
  const sink = (ending, all, connector) => {
    const writer = `tFileOutputDelimited_${(written += 1)}`;
    return [
      fileNode(writer, all, `${name}.${ending}`),
      connect(name, writer, `${ending}${name.split('_')[1]}_${name.length}`, connector),
    ];
  };
  return [
    node(name, settings, schema(columns), schema([...columns, ...ERRORS], 'REJECT')),
    ...sink('out', columns, 'FLOW'),
    ...(rejects ? sink('bad', [...columns, ...ERRORS], 'REJECT') : []),
  ];
}
let written = 100;

/** The job must need nothing more, and give no warning. */
export async function filesOf(text, files?) {
  expect(imported(text).remarks.filter(({ kind }) => kind === 'todo')).toEqual([]);
  const result = await runImported(text, { files, args: ['--strict'] });
  expect(result.exit, result.stderr).toBe(0);
  return { ...result, lines: (name) => result.files[name]?.split('\n').slice(0, -1) };
}

export function todoOf(...parts) {
  return imported(item(...parts)).remarks.find(({ kind }) => kind === 'todo')?.text;
}

export function componentsOf(...parts) {
  return Object.values(imported(item(...parts)).job.nodes).map(({ component }) => component);
}
