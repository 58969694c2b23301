import { mkdir, open, rm, rmdir, utimes } from 'node:fs/promises';
import path from 'node:path';
import { copyWhole, moveFile } from '../files/carry-file.ts';
import { fileError } from '../files/file-error.ts';
import type { Flow } from '../run/control.ts';
import { JobError } from '../run/job-error.ts';
import type { Subjob } from '../run/subjob.ts';
import { codeOf, systemCause } from '../run/system-cause.ts';
import type { Transaction } from '../run/transaction.ts';
import { keyIn, look, named, planFiles, type Awaited, type FileStep, type Operation } from './file-plan.ts';

const awaitedIn = new WeakMap<Transaction, Awaited>();

export function operateOnFiles({ control }: Subjob, given: Operation): void {
  control?.afterwards((flow) => (flow.onlyLooks ? undefined : explained(given, () => operate(flow, given))));
}

async function explained({ node, operation, path: name }: Operation, step: () => Promise<unknown>): Promise<void> {
  try {
    await step();
  } catch (error) {
    if (error instanceof JobError) throw error;
    throw new JobError(`cannot ${operation.replace('-', ' the ')} ${name}: ${systemCause(error)}.`, { node });
  }
}

async function operate(flow: Flow, given: Operation): Promise<unknown> {
  const { node, operation, variables = [] } = given;
  const target = flow.resolvePath(given.path);
  if (given.path === '' || given.to === '') throw new JobError('a path is empty.', { node });
  const empty = variables.find((name) => flow.context.variables.fill(`\${${name}}`) === '');
  if (empty !== undefined)
    throw fileError(named(given), `is not deleted, since the variable ${empty} in that path is empty.`);
  if (operation === 'create-folder') return mkdir(target, { recursive: true });
  if (operation === 'touch') return touch(target);
  if (operation === 'delete' && (await look(target))?.isDirectory()) return removeFolder(flow, given);
  if (flow.transaction && operation !== 'copy') return leaveTo(flow.transaction, flow, given);
  return perform(flow, given, await planFiles(flow, given));
}

async function perform(flow: Flow, { node, operation }: Operation, steps: readonly FileStep[]): Promise<void> {
  for (const { from, to } of steps) {
    if (to === undefined) {
      await rm(flow.resolvePath(from));
      continue;
    }
    await mkdir(path.dirname(flow.resolvePath(to)), { recursive: true });
    await (operation === 'copy' ? copyWhole : moveFile)(
      { node, name: to },
      flow.resolvePath(from),
      flow.resolvePath(to),
    );
  }
}

/**
 * What takes a file away waits for the commit, so that not even a kill leaves a file gone whose rows are not loaded. The
 * files are chosen now, and nothing commits if one of them has changed by then.
 */
async function leaveTo(transaction: Transaction, flow: Flow, given: Operation): Promise<void> {
  const awaited = awaitedIn.get(transaction) ?? { gone: new Set<string>(), taken: new Set<string>() };
  awaitedIn.set(transaction, awaited);
  const steps = await planFiles(flow, given, awaited);
  const states = new Map<string, string>();
  for (const { from, to } of steps) {
    awaited.gone.add(keyIn(flow, from));
    if (to !== undefined) awaited.taken.add(keyIn(flow, to));
    for (const name of to === undefined ? [from] : [from, to]) states.set(name, await stateOf(flow.resolvePath(name)));
  }
  async function verify(): Promise<void> {
    for (const [name, state] of states) {
      if ((await stateOf(flow.resolvePath(name))) === state) continue;
      const cause = `has changed while the ${given.operation} waited for the commit, so nothing is committed.`;
      throw fileError({ node: given.node, name }, `${cause} Put the node before or after the transaction.`);
    }
  }
  const publish = () => explained(given, () => perform(flow, given, steps));
  transaction.hold({ kind: 'bookmark', prepare: verify, publish, discard: () => Promise.resolve() });
}

async function stateOf(file: string): Promise<string> {
  const found = await look(file);
  return found ? [found.ino, found.size, found.mtimeMs].join() : '';
}

async function removeFolder(flow: Flow, given: Operation): Promise<void> {
  const [target, own] = [flow.resolvePath(given.path), flow.resolvePath('.')];
  const way = path.relative(target, own);
  if (way.split(path.sep)[0] !== '..' && !path.isAbsolute(way)) {
    throw fileError(named(given), "is the job's own folder, or one above it, and is never deleted.");
  }
  if (flow.transaction)
    throw fileError(named(given), 'is a folder, which can be deleted only before or after a transaction.');
  if (given.recursive) return rm(target, { recursive: true });
  await rmdir(target).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOTEMPTY') throw error;
    throw fileError(named(given), 'is a folder that is not empty. To delete all that it holds, set recursive.');
  });
}

async function touch(file: string): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true });
  await (await open(file, 'a')).close();
  await utimes(file, new Date(), new Date());
}
