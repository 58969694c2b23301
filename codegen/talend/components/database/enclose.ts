// Puts a stretch of subjobs into the body of a transaction.

import { isDeepStrictEqual } from 'node:util';
import type { Trigger } from '../../../../model/job.ts';
import { isStandIn } from '../../control/stand-ins.ts';
import { addNode, type Draft } from '../../draft.ts';
import { hasComponent, withAncestors, ownerOf, ownersOf, phaseOf, subjobsOf, type Subjob } from '../../subjobs.ts';
import { Unconvertible } from '../../unconvertible.ts';

export interface Stretch {
  /** A node of the first subjob that writes. */
  readonly first: string;
  /** A node of the last subjob. Without it, the stretch goes to the end of the job's main part. */
  readonly last?: string;
  /** The Talend node that commits. */
  readonly origin: string;
}

const TANGLED =
  'The subjobs that it commits together do not follow one another. Put them in the body of a transaction.';

/** Gives the subjobs that now run in it, or none if there is but one, which is a transaction by itself. */
export function enclose(draft: Draft, stretch: Stretch): Subjob[] {
  const all = subjobsOf(draft);
  const members = membersOf(all, stretch);
  const working = members.filter(({ nodes }) => ![...nodes.values()].every(({ node }) => isStandIn(node)));
  if (working.length <= 1 && !working.some((one) => hasComponent(one, /^(for-each|run-job)$/))) return [];

  const isInside = (subjob: Subjob) => members.includes(subjob);
  const entries = members.filter(({ leads }) => !leads.some(({ from }) => isInside(from)));
  const name = addNode(
    draft,
    stretch.origin.replace(/Commit|Connection/, 'Transaction'),
    { component: 'transaction' },
    stretch.origin,
  );
  const redrawn = new Map<Trigger, Trigger>();
  for (const { trigger } of entries.flatMap(({ leads }) => leads)) redrawn.set(trigger, { ...trigger, to: name });
  for (const { leads } of all.filter((subjob) => !isInside(subjob))) {
    // A body stays with its loop, and a handler with what it handles, unless it serves others too.
    if (leads.every(({ trigger, from }) => isInside(from) && (trigger.on === 'body' || trigger.on === 'error')))
      continue;
    for (const { trigger, from } of leads) if (isInside(from)) redrawn.set(trigger, { ...trigger, from: name });
  }
  // What a later subjob of the body waited for has ended before the transaction starts.
  const passed = members
    .flatMap(({ leads }) => leads)
    .filter(({ trigger, from }) => !isInside(from) && !redrawn.has(trigger));
  const triggers = [
    ...draft.triggers
      .filter((one) => !passed.some(({ trigger }) => trigger === one))
      .map((trigger) => redrawn.get(trigger) ?? trigger),
    ...entries.map(({ name: to }): Trigger => ({ from: name, on: 'body', to })),
  ];
  draft.triggers = triggers.filter((one, at) => triggers.findIndex((other) => isDeepStrictEqual(one, other)) === at);
  moveBefore(draft, name, members[0]?.name);
  return subjobsOf(draft).filter((subjob) => ownersOf(subjob).some((owner) => owner.name === name));
}

/** They run side by side in one body or phase, and the same triggers start all that none of the others starts. */
function membersOf(all: readonly Subjob[], stretch: Stretch): Subjob[] {
  const [first, last] = [stretch.first, stretch.last].map((node) => all.find(({ nodes }) => nodes.has(node ?? '')));
  const [owner, phase] = last ? [ownerOf(last), phaseOf(last)] : [undefined, 'main'];
  const level = all.filter(
    (one) => ownerOf(one) === owner && phaseOf(one) === phase && !hasComponent(one, /^(before|after)-job$/),
  );
  const start = first && [first, ...ownersOf(first)].find((one) => level.includes(one));
  if (start === undefined)
    throw new Unconvertible(
      'What it commits starts before the job, or outside its loop. Put that work in the body of a transaction.',
    );
  const needed = [...withAncestors(start), ...(last ? withAncestors(last) : [])];
  const isHandler = (subjob: Subjob) =>
    withAncestors(subjob).some(
      (one) => !needed.includes(one) && one.leads.some(({ trigger }) => trigger.on === 'error'),
    );

  for (let from = level.indexOf(start); ;) {
    const members = level.slice(from, last && level.indexOf(last) + 1).filter((one) => !isHandler(one));
    const entries = members.filter(({ leads }) => !leads.some((lead) => members.includes(lead.from)));
    const ways = new Set(
      entries.map(({ leads }) => JSON.stringify(leads.map(({ trigger }) => ({ ...trigger, to: '' })))),
    );
    if (ways.size <= 1) return members;
    const earlier = entries
      .flatMap(({ leads }) => leads.map((lead) => level.indexOf(lead.from)))
      .filter((at) => at >= 0 && at < from);
    if (earlier.length === 0) throw new Unconvertible(TANGLED);
    from = Math.max(...earlier);
  }
}

function moveBefore(draft: Draft, name: string, next: string | undefined): void {
  const others = [...draft.nodes].filter(([other]) => other !== name);
  const moved = [...draft.nodes].filter(([other]) => other === name);
  draft.nodes = new Map(others.flatMap((entry) => (entry[0] === next ? [...moved, entry] : [entry])));
}
