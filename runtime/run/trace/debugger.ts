// Follows one row at a time over the links of a run on one partition, and pauses the process where it is told to.

import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';
import type { RowCrossing, DebugOrder, DebugView, Pause, Step } from '../../../model/debug.ts';
import { messageOf } from '../../../model/values/error-message.ts';
import type { Variables } from '../variables.ts';
import { awaitOrder, tell } from './debug-channel.ts';
import type { Watch } from './tap.ts';
import { tracedRow } from './traced-row.ts';

type WatchedLink = NonNullable<DebugOrder['links']>[number];
type Condition = (row: object, context: unknown) => boolean;

interface Seen extends Omit<RowCrossing, 'row'> {
  readonly row?: object;
}

/** How often a running job gives its counts, and hears of a pause or a new breakpoint. */
const POLL_MS = 100;

let session: Debugger | undefined;

/** A process is one session, whichever subjob runs. */
export function debuggerOf(variables: Variables): Debugger {
  session ??= new Debugger(variables);
  session.variables = variables;
  return session;
}

class Debugger {
  private readonly points: readonly WatchedLink[];
  private readonly counts = new Map<string, number>();
  private breakpoints = new Map<string, Condition>();
  private step: Step = 'link';
  private trail: Seen[] = [];
  private previous: Seen[] = [];
  /** Steps pass over the loading of lookups, unless they start in it. */
  private pausedInLoad = false;
  private polled = performance.now();

  constructor(public variables: Variables) {
    const first = awaitOrder();
    this.points = first.links ?? [];
    this.obey(first);
  }

  watch(tapped: string): Watch | undefined {
    const leaving = this.points.find(({ probe }) => probe === tapped);
    if (leaving) return (row) => this.cross(leaving, row);
    const resuming = this.points.find(({ link, resumes }) => resumes && link === tapped);
    return resuming && ((row) => this.resume(resuming, row));
  }

  lookedUp(link: string, matches: readonly object[]): void {
    this.extend({ link, row: matches[0], matches: matches.length });
  }

  finish(): void {
    tell({ kind: 'through', view: this.view() });
  }

  private cross(point: WatchedLink, row: object): void {
    const { link, parent } = point;
    this.counts.set(link, (this.counts.get(link) ?? 0) + 1);
    // A port with several links gives each of them the same row.
    const isNew = parent === undefined && (this.trail[0]?.row !== row || this.trail.some((seen) => seen.link === link));
    if (isNew) this.begin();
    this.extend({ link, row });

    const hit = this.hit(link, row);
    if (hit) this.pause(point, { reason: 'breakpoint', ...hit });
    else if (this.endsStep(point, isNew)) this.pause(point, { reason: 'step' });
    else if (performance.now() - this.polled > POLL_MS) this.poll();
  }

  /** A row that waited on its link goes on. It has been counted, and has met the link's breakpoint. */
  private resume(point: WatchedLink, row: object): void {
    this.begin();
    this.extend({ link: point.link, row });
    if (this.step === 'row' && this.endsStep(point, true)) this.pause(point, { reason: 'step' });
  }

  private begin(): void {
    this.previous = this.trail;
    this.trail = [];
  }

  /** Where one row becomes several, each takes the place of the one before. */
  private extend(seen: Seen): void {
    const earlier = this.trail.findIndex(({ link }) => link === seen.link);
    if (earlier >= 0) this.trail.length = earlier;
    this.trail.push(seen);
  }

  private hit(link: string, row: object): { error?: string } | undefined {
    try {
      return this.breakpoints.get(link)?.(row, this.variables.context()) ? {} : undefined;
    } catch (error) {
      return { error: this.variables.redact(messageOf(error)) };
    }
  }

  private endsStep({ link, onlyLoads }: WatchedLink, isNew: boolean): boolean {
    if (typeof this.step === 'object') return this.step.to === link;
    return (this.step === 'link' || (this.step === 'row' && isNew)) && (!onlyLoads || this.pausedInLoad);
  }

  private pause({ link, onlyLoads }: WatchedLink, why: Pick<Pause, 'reason' | 'error'>): void {
    this.pausedInLoad = onlyLoads;
    tell({ kind: 'paused', pause: { link, ...why, ...this.view() } });
    this.obey(awaitOrder());
  }

  private poll(): void {
    tell({ kind: 'running', counts: Object.fromEntries(this.counts) });
    const order = awaitOrder();
    // The user has asked for a pause, and should get it wherever the job is.
    if (order.step === 'link') this.pausedInLoad = true;
    this.obey(order);
  }

  private obey({ step = this.step, breakpoints }: DebugOrder): void {
    this.step = step;
    this.polled = performance.now();
    if (breakpoints) this.breakpoints = new Map(breakpoints.map(({ link, module }) => [link, conditionOf(module)]));
  }

  private view(): DebugView {
    const shown = (trail: readonly Seen[]) =>
      trail.map(({ row, ...seen }) => ({ ...seen, row: row && tracedRow(row, this.variables) }));
    return { trail: shown(this.trail), previous: shown(this.previous), counts: Object.fromEntries(this.counts) };
  }
}

function conditionOf(code: string | undefined): Condition {
  const module = { exports: { holds: (() => true) satisfies Condition } };
  if (code !== undefined)
    Reflect.apply(compileFunction(code, ['module', 'require']), undefined, [module, createRequire(process.execPath)]);
  return module.exports.holds;
}
