// Cuts each subjob into stages.

import type { LinkPlan } from '../check/check-links.ts';
import type { GraphLink, GraphNode } from '../resolve/graph.ts';
import { inDependencyOrder } from '../resolve/ordering.ts';
import { behaviourOf, type ResolvedJob } from '../resolve/resolve.ts';
import type { GraphSubjob } from '../resolve/subjobs.ts';

/** Something on a link that holds rows, and so ends a stage. */
export interface Holder {
  readonly kind: 'sort' | 'queue';
  readonly link: GraphLink;
}

export interface PlannedStage {
  readonly name: string;
  /** What runs its loop. */
  readonly driver: Holder | { readonly kind: 'node'; readonly node: GraphNode };
  /** The nodes that take its rows, in flow order. */
  readonly nodes: GraphNode[];
  /** The holders that it fills. */
  readonly fills: Holder[];
  /** The stages that must have ended before it starts. */
  readonly after: Set<PlannedStage>;
  /** The stages that hand it rows while it runs. */
  readonly fedBy: Set<PlannedStage>;
}

export interface PlannedLink extends LinkPlan {
  /** What holds the rows before the receiving node gets them. */
  readonly holder?: Holder;
}

export interface PlannedSubjob {
  readonly subjob: GraphSubjob;
  /** In flow order. */
  readonly nodes: readonly GraphNode[];
  /** Each after those that it waits for. */
  readonly stages: readonly PlannedStage[];
  readonly links: ReadonlyMap<GraphLink, PlannedLink>;
}

export interface Plan {
  readonly resolved: ResolvedJob;
  readonly subjobs: readonly PlannedSubjob[];
}

export function planJob(resolved: ResolvedJob, linkPlans: ReadonlyMap<GraphLink, LinkPlan>): Plan {
  return { resolved, subjobs: resolved.subjobs.map((subjob) => planSubjob(resolved, subjob, linkPlans)) };
}

export function pullsInputs(resolved: ResolvedJob, node: GraphNode): boolean {
  return ['merging', 'chaining'].includes(behaviourOf(resolved, node).shape);
}

function planSubjob(
  resolved: ResolvedJob,
  subjob: GraphSubjob,
  linkPlans: ReadonlyMap<GraphLink, LinkPlan>,
): PlannedSubjob {
  const stages: PlannedStage[] = [];
  const links = new Map<GraphLink, PlannedLink>();
  /** The stage in which each node gives its rows. */
  const stageOf = new Map<GraphNode, PlannedStage>();

  function newStage(driver: PlannedStage['driver']): PlannedStage {
    const name = driver.kind === 'node' ? driver.node.name : `${driver.link.name} ${driver.kind}`;
    const stage = {
      name,
      driver,
      nodes: [],
      fills: [],
      after: new Set<PlannedStage>(),
      fedBy: new Set<PlannedStage>(),
    };
    stages.push(stage);
    return stage;
  }

  /** Follows a link up to its node. If `mustHold` says so of the stage that carries it, the rows wait in a queue. */
  function arrive(link: GraphLink, mustHold: (carrier: PlannedStage) => boolean, puller?: PlannedStage): PlannedStage {
    const [plan, carrier] = [linkPlans.get(link), stageOf.get(link.from.node)];
    if (plan === undefined || carrier === undefined) throw new TypeError(`${link.name} has errors`);
    const holder: Holder | undefined = plan.sort
      ? { kind: 'sort', link }
      : mustHold(carrier)
        ? { kind: 'queue', link }
        : undefined;
    links.set(link, { ...plan, holder });
    if (holder === undefined) return carrier;
    carrier.fills.push(holder);
    const next = puller ?? newStage(holder);
    (holder.kind === 'sort' ? next.after : next.fedBy).add(carrier);
    return puller ? carrier : next;
  }

  function placePulling(node: GraphNode, inTurn: boolean): PlannedStage {
    const stage = newStage({ kind: 'node', node });
    const carriers = node.incoming.map((link) => arrive(link, () => true, stage));
    // Rows of a later link would only pile up while the earlier ones are read.
    if (inTurn) for (const [at, carrier] of carriers.entries()) delay(carrier, carriers.slice(Math.max(0, at - 1), at));
    return stage;
  }

  function placeFused(node: GraphNode): PlannedStage[] {
    const isLookup = ({ to }: GraphLink) => to.port.role === 'lookup';
    const loaders = node.incoming.filter(isLookup).map((link) => arrive(link, () => false));
    return node.incoming
      .filter((link) => !isLookup(link))
      .map((link) => {
        // Where a lookup is made from the main rows, those must wait until it is loaded.
        const stage = arrive(link, (carrier) => loaders.some((loader) => waitsFor(loader, carrier)));
        delay(stage, loaders);
        for (const taker of new Set([...loaders, stage])) taker.nodes.push(node);
        return stage;
      });
  }

  const nodes = resolved.flowOrder.filter((node) => subjob.nodes.includes(node));
  for (const node of nodes) {
    const { shape } = behaviourOf(resolved, node);
    const feeders = pullsInputs(resolved, node) ? [] : placeFused(node);
    const own = () =>
      pullsInputs(resolved, node) ? placePulling(node, shape === 'chaining') : newStage({ kind: 'node', node });
    const stage = (shape === 'per-row' ? feeders[0] : undefined) ?? own();
    if (shape === 'blocking') for (const feeder of feeders) stage.after.add(feeder);
    stageOf.set(node, stage);
  }
  const { ordered } = inDependencyOrder(stages, ({ after, fedBy }) => [...after, ...fedBy]);
  return { subjob, nodes, stages: ordered, links };
}

/** Whether a stage is the other, or cannot end before the other has. */
function waitsFor(stage: PlannedStage, other: PlannedStage): boolean {
  const reached = new Set([stage]);
  for (const { after, fedBy } of reached) for (const earlier of [...after, ...fedBy]) reached.add(earlier);
  return reached.has(other);
}

/** Starts a stage, and those that feed it, after the given ones, wherever that makes no cycle. */
function delay(stage: PlannedStage, earlier: readonly PlannedStage[]): void {
  const delayed = new Set([stage]);
  for (const one of delayed) {
    for (const first of earlier) if (!waitsFor(first, one)) one.after.add(first);
    for (const feeder of one.fedBy) delayed.add(feeder);
  }
}
