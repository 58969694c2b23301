// Follows a rename into what reads the facts of a run: trigger conditions, and the expressions of control nodes.

import type { Consequence, Rename } from '../../model/edits/renames.ts';
import type { Job } from '../../model/job.ts';
import { renamedIn } from './in-expressions.ts';

const NAMED_BY: Partial<Record<string, Rename['kind']>> = {
  counts: 'link',
  totals: 'link',
  errors: 'node',
  context: 'context',
};

/** The new name for `owner.name`, if it has one. */
export function renamedFact(rename: Rename, owner: string, name: string): string | undefined {
  return rename.kind !== 'setting' && rename.kind === NAMED_BY[owner] && rename.from === name ? rename.to : undefined;
}

export function rewriteConditions({ triggers = [] }: Job, rename: Rename): Consequence[] {
  return triggers.flatMap(({ condition: before = '' }, trigger) => {
    const after = renamedIn(before, { owner: () => undefined, member: (...read) => renamedFact(rename, ...read) });
    return after === before ? [] : [{ trigger, before, after }];
  });
}
