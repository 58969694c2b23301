import { mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { operateOnFiles } from '../../../runtime/control/file-operation.ts';
import { planFiles } from '../../../runtime/control/file-plan.ts';
import { readFiles, writeFiles } from '../../support/run-job.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';

const scratch = scratchFolder();
const FILES = { 'in/a.csv': 'a', 'in/b.csv': 'b', 'in/deep/a.csv': 'deep', 'done/b.csv': 'old' };

async function operate(settings, flowSettings = {}) {
  const folder = await mkdtemp(path.join(scratch, 'files-'));
  await writeFiles(folder, FILES);
  const flow = { resolvePath: (name) => path.resolve(folder, name), ...flowSettings };
  let done;
  operateOnFiles({ control: { afterwards: (step) => (done = step(flow)) } }, { node: 'op', ...settings });
  const failure = await done?.catch((error) => error.message);
  const files = await readFiles(folder);
  const changes = Object.keys({ ...FILES, ...files }).filter((name) => files[name] !== FILES[name]);
  return { failure, changes: Object.fromEntries(changes.map((name) => [name, files[name] ?? null])) };
}

const move = { operation: 'move', path: 'in/*.csv', to: 'done' };

it.each([
  [{ operation: 'copy', path: 'in/a.csv', to: 'new/folder/' }, { 'new/folder/a.csv': 'a' }],
  [
    { operation: 'move', path: 'in/a.csv', to: 'in/z.csv' },
    { 'in/a.csv': null, 'in/z.csv': 'a' },
  ],
  [
    { ...move, ifExists: 'skip' },
    { 'in/a.csv': null, 'done/a.csv': 'a' },
  ],
  [
    { ...move, path: 'in/b.csv', ifExists: 'replace' },
    { 'in/b.csv': null, 'done/b.csv': 'b' },
  ],
  [
    { ...move, operation: 'copy', path: 'in/**/*.csv', ifExists: 'number' },
    { 'done/a.csv': 'a', 'done/a-2.csv': 'deep', 'done/b-2.csv': 'b' },
  ],
  [
    { operation: 'delete', path: 'in/*.csv' },
    { 'in/a.csv': null, 'in/b.csv': null },
  ],
  [{ operation: 'delete', path: 'in/deep', recursive: true }, { 'in/deep/a.csv': null }],
  [{ operation: 'delete', path: 'absent', ifMissing: 'skip' }, {}],
  [{ operation: 'touch', path: 'in/a.csv' }, {}],
])('%j', async (settings, changes) => {
  expect(await operate(settings)).toEqual({ failure: undefined, changes });
});

it.each([
  [move, 'exists already'],
  [{ ...move, to: 'one.csv' }, 'must be a folder'],
  [{ ...move, path: 'in/**/a.csv', ifExists: 'replace' }, 'is where both'],
  [{ ...move, to: 'in/', ifExists: 'replace' }, 'is where the file is already'],
  [{ ...move, path: 'in' }, 'is no file'],
  [{ ...move, path: 'absent/*.csv' }, 'matches no file'],
  [{ operation: 'delete', path: 'in' }, 'is not empty'],
  [{ operation: 'delete', path: 'in/..', recursive: true }, 'is never deleted'],
  [{ operation: 'delete', path: '', recursive: true }, 'is empty'],
])('%j fails, and changes nothing', async (settings, message) => {
  expect(await operate(settings)).toEqual({ failure: expect.stringContaining(message), changes: {} });
});

it('a trace touches no file', async () => {
  expect(await operate({ operation: 'delete', path: 'in/a.csv' }, { onlyLooks: true })).toEqual({ changes: {} });
});

it('on a system that ignores case, two names that differ only in it never go to one folder', async () => {
  const folder = await mkdtemp(path.join(scratch, 'files-'));
  await writeFiles(folder, { 'in/x/a.csv': 'small', 'in/y/A.csv': 'capital' });
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
  onTestFinished(() => platform.mockRestore());
  const flow = { resolvePath: (name) => path.resolve(folder, name) };
  const plan = planFiles(flow, { node: 'op', operation: 'move', path: 'in/*/*.csv', to: 'done/' });
  await expect(plan).rejects.toThrow('is where both in/x/a.csv and in/y/A.csv would go');
});
