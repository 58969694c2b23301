// The order in which Talend runs a job, as a tree.

import { carriesRows, isLookup, type TalendConnection, type TalendJob, type TalendNode } from '../item/process.ts';
import { reachedFrom } from '../reach.ts';
import { Parts, type Part } from './parts.ts';

/** A Talend subjob, or one pass of a loop in it. */
export interface Run {
  /** One after another. Loops whose rows are gathered come before the part that takes those. */
  readonly parts: readonly { readonly part: Part; readonly bodies: readonly Branch[] }[];
  /** What its triggers start, in order. */
  readonly branches: readonly Branch[];
}

export interface Branch {
  readonly connection: TalendConnection;
  readonly run: Run;
}

export interface Plan {
  readonly parts: Parts;
  /** What no trigger starts. */
  readonly roots: readonly Run[];
  /** All of them, in running order. */
  readonly nodes: readonly TalendNode[];
  /** For each part, the nodes that run in the passes of its loops. */
  readonly repeated: ReadonlyMap<Part, ReadonlySet<string>>;
  /** Triggers that lead in a circle, or along more ways than can be drawn. */
  readonly tangled: ReadonlySet<TalendConnection>;
}

const MOST_RUNS = 5000;
const NOTHING: Run = { parts: [], branches: [] };
const plans = new WeakMap<TalendJob, Plan>();

export function planOf(job: TalendJob): Plan {
  const plan = plans.get(job) ?? new Planner(job).plan();
  plans.set(job, plan);
  return plan;
}

export function nodesIn({ parts, branches }: Run): TalendNode[] {
  const inside = ({ run }: Branch) => nodesIn(run);
  return [...parts.flatMap(({ part, bodies }) => [...part, ...bodies.flatMap(inside)]), ...branches.flatMap(inside)];
}

export function startsWith(run: Run, component: string): boolean {
  return run.parts.some(({ part }) => part.some((node) => node.component === component));
}

/** The component that takes a run out of the job's main part, if one does. */
export function phaseNodeOf(run: Run) {
  return (['tPrejob', 'tPostjob', 'tLogCatcher'] as const).find((component) => startsWith(run, component));
}

/** The parts whose loops must have ended before this one runs, each with the link that it gathers from them. */
export function preludesOf(parts: Parts, part: Part): { link: TalendConnection; prelude: Part }[] {
  const gathering = part.flatMap(({ name }) => parts.into(name)).filter((link) => parts.gathers(link));
  return gathering.map((link) => ({ link, prelude: outermost(parts, link.source) }));
}

function outermost(parts: Parts, node: string): Part {
  const loops = reachedFrom([node], (inner) => [parts.loopInto(inner)?.source ?? inner]);
  return parts.of(loops.at(-1) ?? node);
}

const isTrigger = (link: TalendConnection) => !carriesRows(link) && link.connector !== 'ITERATE';

/** Those of components fire as each ends, and so before those of the subjob. */
const turnOf = ({ connector }: TalendConnection) =>
  /^(COMPONENT_OK|RUN_IF)$/.test(connector) ? 0 : connector.endsWith('_ERROR') ? 2 : 1;

class Planner {
  readonly #job: TalendJob;
  readonly #parts: Parts;
  readonly #repeated = new Map<Part, ReadonlySet<string>>();
  readonly #tangled = new Set<TalendConnection>();
  readonly #open = new Set<Part>();
  readonly #planned = new Set<Part>();
  #runs = 0;

  constructor(job: TalendJob) {
    this.#job = job;
    this.#parts = new Parts(job);
  }

  plan(): Plan {
    const { nodes, connections } = this.#job;
    const triggered = new Set(connections.filter(isTrigger).flatMap(({ target }) => this.#parts.groupOf(target)));
    const starts = nodes.filter(({ name }) => !triggered.has(name) && this.#startOf(name) === name);
    const roots = starts.map(({ name }) => this.#run(this.#sequenceOfGroup(name)));
    // Only a circle leaves any out.
    for (const { name } of nodes)
      if (!this.#planned.has(this.#parts.of(name))) roots.push(this.#run([this.#parts.of(name)]));
    const ordered = inPhases(roots);
    const running = [...new Set(ordered.flatMap(nodesIn))];
    return { parts: this.#parts, roots: ordered, nodes: running, repeated: this.#repeated, tangled: this.#tangled };
  }

  #startOf(node: string): string {
    const group = this.#parts.groupOf(node);
    const isEnd = (name: string) => this.#parts.outOf(name).every(isTrigger);
    const ends = group.filter(isEnd);
    const isMain = (name: string) => !this.#feedsLookup(name);
    const starts = ends.map((end) => this.#parts.wayUp(end).at(-1)?.source ?? end);
    return starts.find(isMain) ?? starts[0] ?? group[0] ?? node;
  }

  #feedsLookup(start: string): boolean {
    const lookups = this.#job.connections.filter(isLookup);
    return lookups.some(({ source }) => (this.#parts.wayUp(source).at(-1)?.source ?? source) === start);
  }

  #sequenceOfGroup(node: string): Part[] {
    const all = [...new Set(this.#parts.groupOf(node).map((name) => this.#parts.of(name)))];
    const preludes = new Set(all.flatMap((part) => preludesOf(this.#parts, part).map(({ prelude }) => prelude)));
    const isBody = (part: Part) => part.some(({ name }) => this.#parts.loopInto(name) !== undefined);
    return this.#sequence(all.filter((part) => !isBody(part) && !preludes.has(part)));
  }

  #sequence(last: readonly Part[], seen = new Set<Part>()): Part[] {
    return last.flatMap((part) => {
      if (seen.has(part)) return [];
      seen.add(part);
      const preludes = preludesOf(this.#parts, part).map(({ prelude }) => prelude);
      return [...this.#sequence(preludes, seen), part];
    });
  }

  #run(sequence: readonly Part[]): Run {
    this.#runs += 1;
    for (const part of sequence) this.#open.add(part);
    for (const part of sequence) this.#planned.add(part);
    const parts = sequence.map((part) => ({ part, bodies: this.#bodies(part) }));
    const branches = sequence
      .flatMap((part) => this.#linksOutOf(part).filter(isTrigger))
      .sort((a, b) => turnOf(a) - turnOf(b))
      .map((connection) => this.#branch(connection, this.#sequenceOfGroup(connection.target)));
    for (const part of sequence) this.#open.delete(part);
    return { parts, branches };
  }

  #bodies(part: Part): Branch[] {
    const loops = this.#linksOutOf(part).filter((link) => link.connector === 'ITERATE' && !this.#parts.isDirect(link));
    const bodies = loops.map((connection) =>
      this.#parts.gathers(connection)
        ? { connection, run: NOTHING }
        : this.#branch(connection, this.#sequence([this.#parts.of(connection.target)])),
    );
    const inner = bodies.flatMap(({ run }) => nodesIn(run));
    const targets = [...part, ...inner]
      .flatMap(({ name }) => this.#parts.outOf(name))
      .filter((link) => link.connector === 'ITERATE');
    this.#repeated.set(part, new Set([...inner.map(({ name }) => name), ...targets.map(({ target }) => target)]));
    return bodies;
  }

  #branch(connection: TalendConnection, sequence: readonly Part[]): Branch {
    const isTangled = this.#runs > MOST_RUNS || sequence.some((part) => this.#open.has(part));
    if (isTangled) this.#tangled.add(connection);
    return { connection, run: isTangled ? NOTHING : this.#run(sequence) };
  }

  #linksOutOf(part: Part): TalendConnection[] {
    return part.flatMap(({ name }) => this.#parts.outOf(name));
  }
}

/** A catcher runs before the tPostjob, which may close what it writes to, unless that has messages of its own. */
function inPhases(roots: readonly Run[]): Run[] {
  const lastNodes = roots.filter((run) => startsWith(run, 'tPostjob')).flatMap(nodesIn);
  const speaksLast = lastNodes.some(({ component }) => /^(tWarn|tDie)$/.test(component));
  const phases = { tPrejob: -1, tPostjob: 2, tLogCatcher: speaksLast ? 3 : 1, main: 0 };
  const rankOf = (run: Run) => phases[phaseNodeOf(run) ?? 'main'];
  return [...roots].sort((a, b) => rankOf(a) - rankOf(b));
}
