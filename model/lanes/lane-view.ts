// What the Partitions tab shows of a link or a node.

import { parseEndpoint, type Job } from '../job.ts';
import type { JobOutline } from '../outline.ts';
import type { PairSide, Requirement } from '../requirement.ts';
import type { Lane, TracedRow } from '../trace.ts';
import type { Column } from '../values/column.ts';
import { isCut, rowCount, type JobLanes } from './job-lanes.ts';
import { rowsWithout } from './row-difference.ts';
import { columnsNamed, shownKeys } from './row-keys.ts';
import { splitGroups, strandedPairs, type KeyedLanes, type Stranding } from './stranded-rows.ts';

export interface TracedJob {
  readonly job: Job;
  readonly outline: JobOutline;
  readonly result: JobLanes;
}

/** One link's rows, across the lanes. */
export interface Track {
  readonly link: string;
  readonly isOutput: boolean;
  /** It is an input, and every lane has all its rows. */
  readonly copies?: boolean;
  readonly columns: readonly Column[];
  readonly keys: readonly Column[];
  readonly lanes: readonly Lane[];
}

/** How an output differs from what one partition gives. The rows are listed only if all of them were kept. */
export interface RowShortfall {
  readonly track: Track;
  readonly rows: { readonly one: number; readonly many: number };
  readonly missing: readonly TracedRow[];
  readonly extra: readonly TracedRow[];
}

export interface LaneView {
  /** Set where the view is of a node's inputs and outputs, and not of one link. */
  readonly node?: string;
  readonly tracks: readonly Track[];
  /** What a sequential node gets from the lanes. */
  readonly collected?: Track;
  readonly stranding?: Stranding & { readonly of: 'pairs' | 'groups' };
  /** Of that node. */
  readonly component?: string;
  /** A lookup has a computed key, so its partners cannot be told from the rows. */
  readonly hasComputedKey?: boolean;
  readonly shortfalls: readonly RowShortfall[];
}

/** A link into a node that pairs or groups rows is shown with that node, since only there does it show what it does. */
export function laneView(traced: TracedJob, at: { node?: string; link?: string }): LaneView | undefined {
  const { job, outline } = traced;
  const node = at.link === undefined ? at.node : parseEndpoint(job.links?.[at.link]?.to ?? '').node;
  if (node === undefined) return undefined;
  const { sequential, requires = [] } = outline.nodes[node] ?? {};
  const pairsOrGroups = requires.some(({ kind }) => kind === 'pairs' || kind === 'groups');
  if (sequential === false && (at.link === undefined || pairsOrGroups)) return nodeView(traced, node, requires);
  const link = at.link ?? linksAt(job, 'to', node)[0] ?? linksAt(job, 'from', node)[0];
  return link === undefined ? undefined : linkView(traced, link);
}

function inputTrack({ job, outline }: TracedJob, link: string, lanes: readonly Lane[]): Track {
  const copies = outline.links[link]?.placing?.copies;
  return {
    link,
    isOutput: false,
    copies,
    columns: columnsOf(outline, link),
    keys: shownKeys(job, outline, link),
    lanes,
  };
}

function linkView(traced: TracedJob, link: string): LaneView | undefined {
  const { outline, result } = traced;
  const lanes = result.links[link];
  if (lanes === undefined) return undefined;
  const track = inputTrack(traced, link, lanes.taken);
  const kind = outline.links[link]?.placing?.route.kind;
  if (kind === 'partition') return { tracks: [track], shortfalls: [] };
  const collected = { ...track, lanes: lanes.taken.slice(0, 1) };
  if (kind === 'collect') return { tracks: [{ ...track, lanes: lanes.given }], collected, shortfalls: [] };
  return { tracks: [collected], shortfalls: [] };
}

function nodeView(traced: TracedJob, node: string, requires: readonly Requirement[]): LaneView | undefined {
  const { job, outline, result } = traced;
  const inputs = linksAt(job, 'to', node).flatMap((link): Track[] => {
    const lanes = result.links[link]?.taken;
    return lanes ? [inputTrack(traced, link, lanes)] : [];
  });
  if (inputs[0] === undefined) return undefined;
  const keyNames = inputs[0].keys.map(({ name }) => name);
  const outputs = linksAt(job, 'from', node).map((link): Track => {
    const kept = columnsNamed(outline, link, keyNames);
    const keys = kept.length > 0 ? kept : shownKeys(job, outline, link);
    return { link, isOutput: true, columns: columnsOf(outline, link), keys, lanes: result.links[link]?.given ?? [] };
  });
  const passesCopies = inputs.every(({ link }) => outline.links[link]?.placing?.copies);
  const isWarned = outline.diagnostics.some((problem) => problem.node === node && problem.severity === 'warning');
  return {
    node,
    component: job.nodes[node]?.component,
    tracks: [...inputs, ...outputs],
    stranding: strandingAt(traced, node, requires),
    hasComputedKey: requires.some((one) => one.kind === 'pairs' && one.sides.some(isComputed)),
    shortfalls: passesCopies && !isWarned ? [] : outputs.flatMap((track) => shortfallOf(track, result) ?? []),
  };
}

function strandingAt(traced: TracedJob, node: string, requires: readonly Requirement[]): LaneView['stranding'] {
  const { job, outline, result } = traced;
  const keyed = ({ link, keys }: Pick<PairSide, 'link' | 'keys'>): KeyedLanes => ({
    lanes: result.links[link]?.taken ?? [],
    keys: columnsNamed(outline, link, keys),
    copies: outline.links[link]?.placing?.copies ?? false,
  });
  const groups = requires.find((one) => one.kind === 'groups');
  if (groups) return { of: 'groups', ...splitGroups(keyed(groups)) };

  const nullsMatch = job.nodes[node]?.component === 'change-capture';
  const found = requires.flatMap((one) =>
    one.kind === 'pairs' && !one.sides.some(isComputed)
      ? [strandedPairs([keyed(one.sides[0]), keyed(one.sides[1])], { nullsMatch })]
      : [],
  );
  if (found.length === 0) return undefined;
  return {
    of: 'pairs',
    total: found.reduce((sum, { total }) => sum + total, 0),
    broken: found.reduce((sum, { broken }) => sum + broken, 0),
    elsewhere: new Map(found.flatMap(({ elsewhere }) => [...elsewhere])),
  };
}

function shortfallOf(track: Track, { links }: JobLanes): RowShortfall | undefined {
  const alone = links[track.link]?.alone;
  if (alone === undefined) return undefined;
  const rows = { one: alone.count, many: rowCount(track.lanes) };
  const given = track.lanes.flatMap((lane) => lane.rows);
  const isWhole = !isCut([alone, ...track.lanes]);
  const [missing, extra] = isWhole ? [rowsWithout(alone.rows, given), rowsWithout(given, alone.rows)] : [[], []];
  return rows.one !== rows.many || missing.length > 0 ? { track, rows, missing, extra } : undefined;
}

function columnsOf({ links }: JobOutline, link: string): readonly Column[] {
  return links[link]?.columns ?? [];
}

function isComputed({ keys }: PairSide): boolean {
  return keys.some((key) => typeof key !== 'string');
}

function linksAt(job: Job, end: 'from' | 'to', node: string): string[] {
  return Object.entries(job.links ?? {}).flatMap(([name, link]) =>
    parseEndpoint(link[end]).node === node ? [name] : [],
  );
}

/** The rows that each partition takes in. */
export function laneCounts({ tracks }: LaneView): number[] {
  const inputs = tracks.filter(({ isOutput }) => !isOutput);
  const length = Math.max(...inputs.map(({ lanes }) => lanes.length));
  return Array.from({ length }, (_, lane) => rowCount(inputs.flatMap(({ lanes }) => lanes[lane] ?? [])));
}
