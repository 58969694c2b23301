// Where Talend runs two nodes in turns, while here one subjob ends before the next starts.

import { carriesRows, type TalendJob } from '../item/process.ts';
import { isLookup, type Part } from './parts.ts';
import { planOf, preludesOf } from './plan.ts';

/** Whether `setter` acts between the rows, or the passes, of `reader`. */
export function changesUnder(job: TalendJob, setter: string, reader: string): boolean {
  const { parts, repeated } = planOf(job);
  const part = parts.of(reader);
  if (!readsAgain(job, reader)) return false;
  const has = (other: Part) => other.some(({ name }) => name === setter) || repeated.get(other)?.has(setter) === true;
  const united = preludesOf(parts, part).filter(({ link }) => carriesRows(link) && !isLookup(link));
  return has(part) || united.some(({ prelude }) => has(prelude));
}

/** A node with no input reads its settings once, unless it computes each row, or tests the end of its loop. */
function readsAgain(job: TalendJob, reader: string): boolean {
  const node = job.nodes.find(({ name }) => name === reader);
  if (node === undefined) return false;
  if (planOf(job).parts.into(reader).some(carriesRows)) return true;
  if (node.component === 'tFixedFlowInput') return (node.parameters.get('NB_ROWS')?.value ?? '1').trim() !== '1';
  return /^(tLoop|tRowGenerator)$/.test(node.component);
}

/** Whether one loop runs all of these nodes. */
export function isRepeated(job: TalendJob, ...nodes: readonly string[]): boolean {
  return [...planOf(job).repeated.values()].some((inner) => nodes.every((node) => inner.has(node)));
}
