// Whether a key of `globalMap` has surely been put by the time a node reads it. If not, it may be null there.

import type { TalendJob } from '../item/process.ts';
import { LOOPS, READERS } from './parts.ts';
import { planOf, startsWith, type Run } from './plan.ts';

/** What must happen for a node to run, from the outside in: a condition, a pass of a loop, or a failure. */
type Guards = readonly string[];

const FAILURE = 'failure';
const found = new WeakMap<TalendJob, ReadonlyMap<string, readonly Guards[]>>();

const passOf = (loop: string) => `pass of ${loop}`;

export function surelyPrecedes(job: TalendJob, setter: string, reader: string): boolean {
  const { nodes, roots } = planOf(job);
  const [at, readerAt] = [setter, reader].map((name) => nodes.findIndex((node) => node.name === name));
  const [way, other] = waysOf(job).get(setter) ?? [];
  if (at === undefined || readerAt === undefined || at > readerAt || way === undefined || other) return false;
  const own = LOOPS.test(nodes[at]?.component ?? '') ? [...way, passOf(setter)] : way;
  const isEarly = roots.some((run) => startsWith(run, 'tPrejob') && waysIn(job, [run]).has(setter));
  return (waysOf(job).get(reader) ?? []).every((guards) => {
    const mayBeCutOff = guards.slice(own.length).some((guard) => guard.startsWith(FAILURE)) && own === way && !isEarly;
    return own.every((guard, place) => guards[place] === guard) && !mayBeCutOff;
  });
}

function waysOf(job: TalendJob): ReadonlyMap<string, readonly Guards[]> {
  const ways = found.get(job) ?? waysIn(job, planOf(job).roots);
  found.set(job, ways);
  return ways;
}

/** For each node, the guards on each way that leads to it. */
function waysIn(job: TalendJob, roots: readonly Run[]): Map<string, Guards[]> {
  const ways = new Map<string, Guards[]>();
  const add = (node: string, guards: Guards) => ways.set(node, [...(ways.get(node) ?? []), guards]);
  const isLoop = (name: string) =>
    job.nodes.some((node) => node.name === name && (LOOPS.test(node.component) || READERS.test(node.component)));
  function walk({ parts, branches }: Run, guards: Guards): void {
    for (const { part, bodies } of parts) {
      // A tIterateToFlow reads its values in the passes, and is added there.
      for (const { name, component } of part) if (component !== 'tIterateToFlow' || !ways.has(name)) add(name, guards);
      for (const { connection, run } of bodies) {
        const inner = isLoop(connection.source) ? [...guards, passOf(connection.source)] : guards;
        if (run.parts.length === 0) add(connection.target, inner);
        walk(run, inner);
      }
    }
    for (const { connection, run } of branches) {
      const { connector, source, target } = connection;
      const guard = connector === 'RUN_IF' ? ['condition'] : connector.endsWith('_ERROR') ? [FAILURE] : [];
      walk(run, [...guards, ...guard.map((kind) => `${kind} from ${source} to ${target}`)]);
    }
  }
  for (const run of roots) walk(run, startsWith(run, 'tPostjob') || startsWith(run, 'tLogCatcher') ? [FAILURE] : []);
  return ways;
}
