// Which nodes run in the body of each loop and transaction.

import type { Trigger } from '../../model/job.ts';
import type { JobOutline } from '../../model/outline.ts';

export interface Body {
  /** The loop or the transaction. */
  readonly owner: string;
  /** With those of the bodies inside it. */
  readonly subjobs: JobOutline['subjobs'];
}

/** A body comes after those that lie inside it. */
export function bodiesOf({ subjobs, nodes }: JobOutline, triggers: readonly Trigger[]): Body[] {
  const startedBy = (subjob: readonly string[], on?: Trigger['on']) =>
    triggers
      .filter((trigger) => subjob.includes(trigger.from) && (on === undefined || trigger.on === on))
      .flatMap(({ to }) => subjobs.filter((other) => other.includes(to)));
  return subjobs.toReversed().flatMap((subjob) => {
    const owner = subjob.find((node) => nodes[node]?.opens === 'body');
    if (owner === undefined) return [];
    const reached = new Set(startedBy(subjob, 'body'));
    for (const member of reached) for (const next of startedBy(member)) reached.add(next);
    return reached.size === 0 ? [] : { owner, subjobs: [...reached] };
  });
}
