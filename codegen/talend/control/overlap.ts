// Where Talend runs two nodes in turns, while here one subjob ends before the next starts.

import { carriesRows, isLookup, nodeNamed, type TalendJob } from '../item/process.ts';
import type { Part } from './parts.ts';
import { nodesIn, planOf, preludesOf, startsWith } from './plan.ts';

/** Whether `setter` acts between the rows, or the passes, of `reader`. */
export function changesUnder(job: TalendJob, setter: string, reader: string): boolean {
  const { parts, repeated } = planOf(job);
  const part = parts.of(reader);
  if (!readsAgain(job, reader)) return false;
  const has = (other: Part) => other.some(({ name }) => name === setter) || repeated.get(other)?.has(setter) === true;
  const united = preludesOf(parts, part).filter(({ link }) => carriesRows(link) && !isLookup(link));
  return has(part) || comesLate(job, part, setter) || united.some(({ prelude }) => has(prelude));
}

/** A catcher takes its warnings only after the job, when what the job sets has moved on. */
function comesLate(job: TalendJob, part: Part, setter: string): boolean {
  const catcher = part.find(({ component }) => component === 'tLogCatcher');
  if (catcher === undefined || catcher.parameters.get('CATCH_TWARN')?.value === 'false') return false;
  const { roots, nodes } = planOf(job);
  const early = roots.filter((run) => startsWith(run, 'tPrejob')).flatMap(nodesIn);
  const firstWarning = nodes.findIndex(({ component }) => component === 'tWarn');
  const at = nodes.findIndex(({ name }) => name === setter);
  return (
    firstWarning >= 0 && !early.some(({ name }) => name === setter) && (at > firstWarning || isRepeated(job, setter))
  );
}

/** A node with no input reads its settings once, unless it computes each row, or tests the end of its loop. */
function readsAgain(job: TalendJob, reader: string): boolean {
  const node = nodeNamed(job, reader);
  if (node === undefined) return false;
  if (planOf(job).parts.into(reader).some(carriesRows)) return true;
  if (node.component === 'tFixedFlowInput') return (node.parameters.get('NB_ROWS')?.value ?? '1').trim() !== '1';
  return /^(tLoop|tRowGenerator)$/.test(node.component);
}

/** Whether one loop runs all of these nodes. */
export function isRepeated(job: TalendJob, ...nodes: readonly string[]): boolean {
  return [...planOf(job).repeated.values()].some((inner) => nodes.every((node) => inner.has(node)));
}
