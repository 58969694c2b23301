// Cuts a Talend job into the parts that each run as a whole here.

import { namesOf } from '../../../model/column-types.ts';
import { carriesRows, isLookup, type TalendConnection, type TalendJob, type TalendNode } from '../item/process.ts';
import { linkedGroups } from '../reach.ts';

/** Talend nodes through which rows pass in one go. Each stands after those that feed it. */
export type Part = readonly TalendNode[];

export const READERS = /Input|^t(RowGenerator|FileProperties)$/;
export const LOOPS = /^(tLoop|tForeach|tFileList|tFlowToIterate)$/;

export class Parts {
  readonly #job: TalendJob;
  readonly #nodes: ReadonlyMap<string, TalendNode>;
  readonly #parts = new Map<string, Part>();
  readonly #groups = new Map<string, readonly string[]>();

  constructor(job: TalendJob) {
    this.#job = job;
    this.#nodes = new Map(job.nodes.map((node) => [node.name, node]));
    const joining = job.connections.filter((link) => (carriesRows(link) ? !this.gathers(link) : this.isDirect(link)));
    for (const names of connected(job, joining)) {
      const part = inFlowOrder(names, joining).flatMap((name) => this.#nodes.get(name) ?? []);
      for (const name of names) this.#parts.set(name, part);
    }
    for (const names of connected(job, job.connections.filter(feeds)))
      for (const name of names) this.#groups.set(name, names);
  }

  of(node: string): Part {
    return this.#parts.get(node) ?? [];
  }

  /** The nodes of what Talend calls a subjob: all that rows and iterations join. */
  groupOf(node: string): readonly string[] {
    return this.#groups.get(node) ?? [];
  }

  /** The links that bring a node rows or passes: its main one first, and lookups last. */
  into(node: string): TalendConnection[] {
    return this.#job.connections.filter((link) => link.target === node && feeds(link)).sort(byInputOrder);
  }

  outOf(node: string): TalendConnection[] {
    return inOutputOrder(this.#job.connections.filter(({ source }) => source === node));
  }

  /** Whether what comes over the link in all passes of a loop goes on only once, after the loop. */
  gathers(link: TalendConnection): boolean {
    const target = this.#componentOf(link.target);
    if (!carriesRows(link)) return link.connector === 'ITERATE' && target === 'tIterateToFlow' && !this.isDirect(link);
    return (isLookup(link) || target === 'tUnite') && this.loopInto(link.source) !== undefined;
  }

  /** A loop that only feeds a tIterateToFlow needs no passes: its rows go straight on. */
  isDirect({ connector, source, target }: TalendConnection): boolean {
    return (
      connector === 'ITERATE' &&
      this.#componentOf(target) === 'tIterateToFlow' &&
      LOOPS.test(this.#componentOf(source)) &&
      this.outOf(source).filter(feeds).length === 1 &&
      this.loopInto(source) === undefined
    );
  }

  /** The iterate link that runs a node's flow. */
  loopInto(node: string): TalendConnection | undefined {
    for (const link of this.wayUp(node)) {
      if (/^(tUnite|tIterateToFlow)$/.test(this.#componentOf(link.target))) return undefined;
      if (!carriesRows(link)) return link;
    }
    return undefined;
  }

  /** The main links from a node back to the start of its Talend subjob. */
  wayUp(node: string): TalendConnection[] {
    const way: TalendConnection[] = [];
    for (let [link] = this.into(node); link && !way.includes(link); [link] = this.into(link.source)) way.push(link);
    return way;
  }

  #componentOf(node: string): string {
    return this.#nodes.get(node)?.component ?? '';
  }
}

const feeds = (link: TalendConnection) => carriesRows(link) || link.connector === 'ITERATE';

const byInputOrder = (a: TalendConnection, b: TalendConnection) =>
  Number(isLookup(a)) - Number(isLookup(b)) || a.mergeOrder - b.mergeOrder;

function inOutputOrder(links: TalendConnection[]): TalendConnection[] {
  const numbered = links.filter(({ outputOrder }) => outputOrder > 0).sort((a, b) => a.outputOrder - b.outputOrder);
  return links.map((link) => (link.outputOrder > 0 ? (numbered.shift() ?? link) : link));
}

/** Depth first from the main source, as Talend lays out its code. */
function inFlowOrder(names: readonly string[], links: readonly TalendConnection[]): string[] {
  const [ordered, entered, walked] = [new Array<string>(), new Set<string>(), new Set<string>()];
  const inputsOf = (node: string) => links.filter(({ target }) => target === node).sort(byInputOrder);
  function add(node: string): void {
    if (entered.has(node)) return;
    entered.add(node);
    for (const { source } of inputsOf(node)) add(source);
    ordered.push(node);
  }
  function walk(node: string): void {
    if (walked.has(node)) return;
    walked.add(node);
    add(node);
    for (const { target } of inOutputOrder(links.filter(({ source }) => source === node))) walk(target);
  }
  const startOf = (node: string, left = names.length): string => {
    const [input] = inputsOf(node);
    return input && left > 0 ? startOf(input.source, left - 1) : node;
  };
  const ends = names.filter((node) => !links.some(({ source }) => source === node));
  for (const name of ends) walk(startOf(name));
  for (const name of names) add(name);
  return ordered;
}

function connected({ nodes }: TalendJob, links: readonly TalendConnection[]): string[][] {
  return linkedGroups(
    namesOf(nodes),
    links.map(({ source, target }) => [source, target]),
  );
}
