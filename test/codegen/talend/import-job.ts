// Imports a job from the parts of its item, checks it, and runs it. Parts may be lists of parts, to any depth.

import { expect } from 'vitest';
import { convertJob } from '../../../codegen/talend/convert-job.ts';
import { readItem } from '../../../codegen/talend/item/read-item.ts';
import { checkOf, runJob, type RunSetting } from '../../support/run-job.ts';
import { item } from './item.ts';

export function imported(text, project = {}) {
  return convertJob(readItem(text, 'sample'), { mapPath: (path) => path, child: () => undefined, ...project });
}

const todosIn = ({ remarks }) => remarks.flatMap(({ kind, text }) => (kind === 'todo' ? [text] : []));
const faultsIn = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity !== 'hint');

export const todosOf = (...parts) => todosIn(imported(item(parts)));
export const refusalOf = (...parts) => todosOf(parts)[0];
export const componentsOf = (...parts) =>
  Object.values(imported(item(parts)).job.nodes).map(({ component }) => component);

/** It must leave nothing to do. */
export function importedWhole(text, project?) {
  const converted = imported(text, project);
  expect(todosIn(converted)).toEqual([]);
  return converted;
}

/** It must also pass the checker. */
export function jobOf(parts, project?) {
  const { job } = importedWhole(item(parts), project);
  expect(faultsIn(checkOf(job).outline)).toEqual([]);
  return job;
}

/** It must pass the checker, and may fail. `lines` gives those of a file that it wrote. */
export async function runChecked(job, setting?: RunSetting) {
  const result = await runJob(job, setting);
  expect(faultsIn(result)).toEqual([]);
  return { ...result, job, lines: (file) => result.files[file]?.split('\n').slice(0, -1) };
}

export const run = (parts, setting?: RunSetting) => runChecked(importedWhole(item(parts)).job, setting);

export async function runWell(parts, setting?: RunSetting) {
  const result = await run(parts, setting);
  expect(result.exit, result.stderr).toBe(0);
  return result;
}

/**
 * Starting a job takes most of a test's time. Tests add their subjobs to this one while they are collected, and the first
 * to ask for the result runs it.
 */
export function sharedJob(setting?: RunSetting) {
  const parts: unknown[] = [];
  let running: ReturnType<typeof runWell> | undefined;
  return { add: (...more) => void parts.push(more), result: () => (running ??= runWell(parts, setting)) };
}
