// Finds which subjobs run before or after the job, and which in the body of a loop or a transaction.

import { diagnostic } from '../../model/diagnostic.ts';
import type { Trigger } from '../../model/job.ts';
import type { Opening } from '../../model/outline.ts';
import type { GraphNode, Report } from './graph.ts';

export interface GraphSubjob {
  /** Its first node in the file. */
  readonly name: string;
  /** In file order. */
  readonly nodes: GraphNode[];
  readonly triggers: { readonly from: GraphSubjob; readonly on: Trigger['on']; readonly source: Trigger }[];
  /** Absent for the job's main part. */
  within?: GraphSubjob | 'before' | 'after';
}

type Within = GraphSubjob['within'];

/** Takes subjobs that each follow those which trigger them, and gives them in running order. */
export function nest(ordered: readonly GraphSubjob[], report: Report): GraphSubjob[] {
  const fault = (node: string, message: string) => report(diagnostic('invalid-job', message, { node }));
  for (const subjob of ordered) {
    subjob.within = placeOf(subjob, fault);
    checkBody(subjob, ordered, fault);
  }
  const inside = (within: Within): GraphSubjob[] =>
    ordered.filter((subjob) => subjob.within === within).flatMap((subjob) => [subjob, ...inside(subjob)]);
  const running = [...inside('before'), ...inside(undefined), ...inside('after')];
  checkRecalls(running, fault);
  return running;
}

type Fault = (node: string, message: string) => void;

function opening({ nodes }: GraphSubjob, what: Opening): GraphNode[] {
  return nodes.filter(({ component }) => component?.outline.opens === what);
}

function placeOf(subjob: GraphSubjob, fault: Fault): Within {
  const { name, triggers } = subjob;
  const phase = (['before', 'after'] as const).find((what) => opening(subjob, what).length > 0);
  if (phase && triggers.length > 0)
    fault(name, `\`${name}\` always runs ${phase} the job, so no trigger can lead to it.`);
  if (phase) return phase;
  const [first, ...others] = triggers.map(({ from, on }) => ({ from, place: on === 'body' ? from : from.within }));
  const other = others.find(({ place }) => place !== first?.place);
  if (first && other) {
    const [one, another] = [first, other].map(({ from, place }) => `${describe(place)} by \`${from.name}\``);
    const advice = 'To go on after a loop or a transaction, draw an ok trigger from that node itself.';
    fault(name, `\`${name}\` is triggered ${one}, but also ${another}. It can run in only one place. ${advice}`);
  }
  return first?.place;
}

function describe(within: Within): string {
  if (within === undefined) return 'in the main part of the job';
  return typeof within === 'string'
    ? `${within} the job`
    : `in the body of \`${opening(within, 'body')[0]?.name ?? within.name}\``;
}

function checkBody(subjob: GraphSubjob, all: readonly GraphSubjob[], fault: Fault): void {
  const [owner, second] = opening(subjob, 'body');
  const [start] = all.flatMap(({ triggers }) => triggers.filter(({ from, on }) => from === subjob && on === 'body'));
  if (owner && second) {
    const advice = 'Put one in the body of the other, or give each rows of its own.';
    fault(
      second.name,
      `\`${owner.name}\` and \`${second.name}\` are in one subjob, which can have only one body. ${advice}`,
    );
  } else if (owner && !start) {
    fault(owner.name, `\`${owner.name}\` has nothing to run. Draw a body trigger from it to a subjob.`);
  } else if (start && !owner) {
    const { from, to } = start.source;
    fault(
      from,
      `The trigger from \`${from}\` to \`${to}\` is a body trigger, which only a loop or a transaction can have.`,
    );
  }
}

function checkRecalls(running: readonly GraphSubjob[], fault: Fault): void {
  const earlier = new Set<GraphNode>();
  for (const { nodes } of running) {
    for (const { name, recalls } of nodes) {
      if (recalls === undefined || earlier.has(recalls)) continue;
      fault(
        name,
        `\`${name}\` needs the rows of \`${recalls.name}\`, whose subjob has not ended by then. Draw a trigger from there to here.`,
      );
    }
    for (const node of nodes) earlier.add(node);
  }
}
