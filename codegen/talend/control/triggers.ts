// Puts the nodes in Talend's running order, and draws the triggers that make them run so.

import type { Trigger } from '../../../model/job.ts';
import type { Conversion } from '../conversion.ts';
import { addNode } from '../draft.ts';
import type { TalendConnection } from '../item/process.ts';
import { asCondition } from '../java/conversions.ts';
import { translate } from '../java/translate.ts';
import { mentions, readsMember } from '../names.ts';
import { Unconvertible } from '../unconvertible.ts';
import { clustersOf, hoistingClusters, type Cluster } from './clusters.ts';
import { gatherFlows, repeatForRows } from './gathering.ts';
import { conditionScope } from './job-scope.ts';
import { convertJobSettings, drawPid, JOB } from './job-settings.ts';
import type { Part } from './parts.ts';
import { nodesIn, phaseNodeOf, planOf, type Branch, type Run } from './plan.ts';
import { STAND_IN } from './stand-ins.ts';
import { leaveTodo } from './todo.ts';
import { noteDifferences, triggerFault } from './trigger-limits.ts';

/** What starts a subjob: no trigger, one, or the errors of several. */
type Leads = readonly Omit<Trigger, 'to'>[];

const after = (from: string): Leads => [{ from, on: 'ok' }];

export function convertTriggers(conversion: Conversion): void {
  convertJobSettings(conversion);
  gatherFlows(conversion);
  repeatForRows(conversion);
  new Weaver(conversion).weave();
  noteDifferences(conversion);
}

class Weaver {
  readonly #conversion: Conversion;
  /** Those that converters drew between their own nodes. */
  readonly #given: readonly Trigger[];
  readonly #order = new Set<string>();
  readonly #clusters = new Map<Part, readonly Cluster[]>();
  /** For each tIterateToFlow: what gathers its row in each pass. */
  readonly #collectors = new Map<string, readonly Cluster[]>();
  /** The first node of what only errors have started so far, and the loop or phase that it runs in. */
  readonly #handlers = new Map<Part, { readonly first: string; readonly within: string }>();

  constructor(conversion: Conversion) {
    this.#conversion = conversion;
    this.#given = [...conversion.draft.triggers];
    const { parts, nodes } = planOf(conversion.source);
    for (const part of new Set(nodes.map(({ name }) => parts.of(name)))) this.#prepare(part);
  }

  weave(): void {
    const { source, draft } = this.#conversion;
    const { roots } = planOf(source);
    const loading = clustersOf(draft, [JOB]);
    const opening = [...hoistingClusters(draft, [JOB]), ...loading];
    for (const run of roots) this.#run(run, [], phaseNodeOf(run) ?? '');
    const pid = drawPid(this.#conversion);
    const first = this.#open([...(pid === undefined ? [] : [[pid] as const]), ...opening]);
    const names = new Set([...first, ...this.#order, ...draft.nodes.keys()]);
    const rank = new Map([...names].map((name, at) => [name, at]));
    draft.nodes = new Map([...draft.nodes].sort(([a], [b]) => (rank.get(a) ?? 0) - (rank.get(b) ?? 0)));
  }

  /** What the job itself runs comes first of all, even in a tPrejob. */
  #open(clusters: readonly Cluster[]): string[] {
    const { draft } = this.#conversion;
    const before = [...draft.nodes]
      .filter(([, { node }]) => node.component === 'before-job')
      .map(([name]) => name)
      .slice(0, 1);
    for (const from of before) for (const [to] of clusters) draft.triggers.push({ from, on: 'ok', to });
    // The conditions of the tPrejob itself must see what that has set.
    const last = clusters.at(-1)?.[0];
    for (const trigger of draft.triggers)
      if (last !== undefined && trigger.on === 'if' && before.includes(trigger.from)) trigger.from = last;
    return [...before, ...clusters.flat()];
  }

  #prepare(part: Part): void {
    const { source, draft } = this.#conversion;
    const { parts } = planOf(source);
    const names = part.map(({ name }) => name);
    const gatherers = names.filter((name) =>
      parts.into(name).some((link) => link.connector === 'ITERATE' && parts.gathers(link)),
    );
    let clusters = clustersOf(draft, names);
    for (const name of gatherers) {
      const collector = clusters.filter((cluster) => cluster.some((node) => this.#is(node, 'keep-rows', name)));
      clusters = clusters.filter((cluster) => !collector.includes(cluster));
      this.#collectors.set(name, [...hoistingClusters(draft, [name]), ...collector]);
    }
    const phases = clusters.filter(([first]) => this.#is(first, 'after-job'));
    const hoisting = hoistingClusters(
      draft,
      names.filter((name) => !gatherers.includes(name)),
    );
    this.#clusters.set(part, [...phases, ...hoisting, ...clusters.filter((cluster) => !phases.includes(cluster))]);
  }

  #is(name: string, component: string, origin?: string): boolean {
    const drafted = this.#conversion.draft.nodes.get(name);
    return drafted?.node.component === component && (origin ?? drafted.origin) === drafted.origin;
  }

  /** Gives a node of each subjob whose failure is the run's own. */
  #run({ parts, branches }: Run, leads: Leads, within: string): string[] {
    const own = new Map<Part, string[]>();
    let next = leads;
    for (const { part, bodies } of parts) {
      const { heads, last } = this.#part(part, bodies, next, within);
      own.set(part, heads);
      next = after(last);
    }
    const all = [...own.values()].flat();
    const ended = this.#order.size;
    for (const branch of branches) {
      const { connector, source } = branch.connection;
      const failing =
        connector === 'SUBJOB_ERROR' ? all : (own.get(planOf(this.#conversion.source).parts.of(source)) ?? []);
      const start = connector.endsWith('_ERROR') ? failing.map((from) => ({ from, on: 'error' as const })) : next;
      this.#branch(branch, connector === 'RUN_IF' ? this.#condition(branch.connection, next, ended) : start, within);
    }
    return all;
  }

  #part(part: Part, bodies: readonly Branch[], leads: Leads, within: string): { heads: string[]; last: string } {
    const { draft } = this.#conversion;
    const [{ name: origin, component } = { name: JOB, component: '' }] = part;
    const clusters = this.#clusters.get(part) ?? [];
    const heads: string[] = [];
    const waiting = new Set(bodies);
    let [next, last] = [leads, ''];
    for (const cluster of clusters.length > 0 ? clusters : [[addNode(draft, origin, STAND_IN, origin)] as const]) {
      const head = this.#place(cluster, next);
      // What a converter put into a body or a branch of its own is no step on the way. A catcher's flow is one.
      const isAside = this.#given.some(({ to, on }) => on !== 'ok' && cluster.includes(to));
      if (!isAside || component === 'tLogCatcher') [next, last] = [after(head), head];
      if (!isAside) heads.push(head);
      for (const body of waiting) {
        const loop = cluster.find((node) => this.#is(node, 'for-each', body.connection.source));
        if (loop === undefined) continue;
        waiting.delete(body);
        this.#body(body, [{ from: loop, on: 'body' }], loop);
      }
    }
    for (const body of waiting) heads.push(...this.#body(body, next, within));
    return { heads, last };
  }

  #body(body: Branch, leads: Leads, within: string): string[] {
    const collector = this.#collectors.get(body.connection.target);
    if (collector === undefined) return this.#branch(body, leads, within);
    let next = leads;
    for (const cluster of collector) next = after(this.#place(cluster, next));
    return [];
  }

  #branch({ connection, run }: Branch, leads: Leads, within: string): string[] {
    const fault = triggerFault(
      this.#conversion,
      connection,
      run,
      leads.some(({ on }) => on === 'body'),
    );
    const start = fault === undefined ? leads : this.#todo(connection, fault, leads);
    const part = run.parts[0]?.part;
    if (part === undefined) return [];
    const isHandler = start.every(({ on }) => on === 'error');
    const clusters = [
      ...new Set(nodesIn(run).map(({ name }) => planOf(this.#conversion.source).parts.of(name))),
    ].flatMap((one) => this.#clusters.get(one) ?? []);
    const isPlaced = run.parts.some((one) => this.#clusters.get(one.part)?.some(([first]) => this.#order.has(first)));
    if (
      !isPlaced ||
      clusters.every((cluster) => cluster.length === 1 && !this.#given.some(({ to }) => to === cluster[0]))
    ) {
      const heads = this.#run(run, start, within);
      if (isHandler && !isPlaced && heads[0] !== undefined) this.#handlers.set(part, { first: heads[0], within });
      return heads;
    }
    const handler = this.#handlers.get(part);
    if (isHandler && handler?.within === within) this.#draw(start, handler.first);
    else
      this.#todo(
        connection,
        `Several triggers start \`${connection.target}\`, and Talend runs it once for each. Copy its subjob to here.`,
        start,
      );
    return [];
  }

  /** Talend asks a condition only when its turn comes, by which time earlier branches may have changed what it reads. */
  #condition(connection: TalendConnection, leads: Leads, ended: number): Leads {
    const { draft } = this.#conversion;
    const java = connection.parameters.get('CONDITION')?.value ?? '';
    let condition: string;
    try {
      condition = asCondition(translate(java, conditionScope(this.#conversion, connection.source)));
    } catch (error) {
      if (!(error instanceof Unconvertible)) throw error;
      return this.#todo(
        connection,
        `The condition that leads to \`${connection.target}\` is not converted. ${error.message}`,
        leads,
        java,
      );
    }
    const since = [...this.#order].slice(ended);
    const isStale = since.some((name) => this.#changes(name, condition));
    const from = isStale
      ? after(this.#place([addNode(draft, `${connection.source}_then`, STAND_IN, connection.source)], leads))
      : leads;
    return from.map((lead) => ({ from: lead.from, on: 'if', condition }));
  }

  #changes(name: string, condition: string): boolean {
    const { draft } = this.#conversion;
    const node = draft.nodes.get(name)?.node;
    const read = [...draft.context.keys()].filter((variable) => readsMember(condition, 'context', variable));
    if (node?.component === 'load-context') return read.length > 0;
    const links = [...draft.links].filter(([, { to }]) => to?.split('.')[0] === name).map(([link]) => link);
    const sets =
      /^(set-variables|for-each|run-job)$/.test(node?.component ?? '') &&
      read.some((variable) => mentions(node, variable));
    return sets || links.some((link) => readsMember(condition, 'counts', link));
  }

  #todo({ source }: TalendConnection, text: string, leads: Leads, original?: string): Leads {
    return after(this.#place([leaveTodo(this.#conversion, source, text, original)], leads));
  }

  /** Gives the node that triggers name it by. A single node that has its place already is copied. */
  #place(cluster: Cluster, leads: Leads): string {
    const { draft } = this.#conversion;
    const [first] = cluster;
    const drafted = draft.nodes.get(first);
    if (drafted && cluster.length === 1 && this.#order.has(first))
      return this.#place([addNode(draft, first, structuredClone(drafted.node), drafted.origin)], leads);
    for (const name of cluster) this.#order.add(name);
    const isLed = this.#given.filter(({ to }) => cluster.includes(to));
    const isDrawn = ({ from }: Leads[number]) => isLed.some((trigger) => trigger.on !== 'ok' || trigger.from === from);
    this.#draw(
      leads.filter((lead) => !isDrawn(lead)),
      first,
    );
    return first;
  }

  #draw(leads: Leads, to: string): void {
    for (const { from, on, condition } of leads)
      this.#conversion.draft.triggers.push({ from, on, to, ...(condition && { condition }) });
  }
}
