// What the debugger's three parts say to each other: the page, the server, and the job's process.

import type { RunFailure } from './run-event.ts';
import type { TracedRow } from './trace.ts';
import type { Column } from './values/column.ts';

/** How far to go: to the next `link`, to the next `row`, to a named link, or to a breakpoint only. */
export type Step = 'link' | 'row' | 'continue' | { readonly to: string };

/** The condition of each link that has a breakpoint. An empty one always holds. */
export type Breakpoints = Readonly<Record<string, string>>;

export interface DebuggedLink {
  readonly from: string;
  readonly to: string;
  readonly columns: readonly Column[];
  /** The link whose row becomes this one's at once. Without one, a row starts here. */
  readonly parent?: string;
  /** What its node does with a row. One that `holds` rows gives them, or what it makes of them, later. */
  readonly fate: 'passes' | 'holds' | 'loads' | 'writes';
  /** All its rows end in lookups, so stepping passes over them. */
  readonly onlyLoads: boolean;
}

/** A row on a link. For a lookup, it is the first of its `matches`, if there are any. */
export interface RowCrossing {
  readonly link: string;
  readonly row?: TracedRow;
  readonly matches?: number;
}

export interface DebugView {
  /** The links that the present row has crossed, in turn. */
  readonly trail: readonly RowCrossing[];
  /** The whole way of the row before it. */
  readonly previous: readonly RowCrossing[];
  /** The rows that have set out on each link. */
  readonly counts: Readonly<Record<string, number>>;
}

export interface Pause extends DebugView {
  readonly link: string;
  readonly reason: 'step' | 'breakpoint';
  /** The breakpoint's condition threw this. */
  readonly error?: string;
}

/** The job's process waits for an order after `paused` and after `running`. */
export type DebugEvent =
  | { readonly kind: 'paused'; readonly pause: Pause }
  | { readonly kind: 'running'; readonly counts: DebugView['counts'] }
  | { readonly kind: 'through'; readonly view: DebugView };

/** What is absent stays as it was. */
export interface DebugOrder {
  /** Only in the first order. `probe` is the link that sees a row set out. */
  readonly links?: readonly ({ readonly link: string; readonly probe: string; readonly resumes: boolean } & Pick<
    DebuggedLink,
    'parent' | 'onlyLoads'
  >)[];
  readonly step?: Step;
  /** A condition is a CommonJS module whose `holds` takes the row and the context. */
  readonly breakpoints?: readonly { readonly link: string; readonly module?: string }[];
}

/** One line of a session's stream. */
export type DebugMessage =
  | { readonly kind: 'started'; readonly id: string; readonly links: Readonly<Record<string, DebuggedLink>> }
  | DebugEvent
  | { readonly kind: 'ended'; readonly failure?: RunFailure };
