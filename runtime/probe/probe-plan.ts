// A map as the studio's probe runs it: the code of each expression stands apart, so that each can fail alone.

import type { DraftLookup, DraftOutput } from '../../model/edits/map-draft.ts';
import type { AnyRow, Column } from '../../model/values/column.ts';
import type { AsOf } from '../nodes/lookup/lookup-spans.ts';
import type { Variable } from '../run/variables.ts';

/** The rows by name, `context`, `error`, `previous`, and each variable as `vars.name`. */
export type ProbeScope = Record<string, unknown>;

export interface ProbeCell {
  readonly path: string;
  readonly type?: string;
  /** Absent if the expression has a fault. */
  readonly run?: (scope: ProbeScope) => unknown;
}

export interface ProbeInput {
  readonly link: string;
  /** Each with the expression that reads it. */
  readonly columns: readonly (Column & { readonly expression: string })[];
}

export interface ProbeLookup extends ProbeInput, Pick<DraftLookup, 'join' | 'match' | 'nullsMatch' | 'ifFiltered'> {
  readonly keys: readonly (ProbeCell & { readonly column: string })[];
  readonly asOf?: ProbeCell & AsOf;
  readonly filter?: ProbeCell;
}

export interface ProbeOutput extends Pick<DraftOutput, 'catches'> {
  readonly name: string;
  /** A run does not compute the columns of an output that has no link. */
  readonly isLinked: boolean;
  readonly filter?: ProbeCell;
  readonly columns: readonly (ProbeCell & { readonly name: string })[];
}

export interface ProbePlan {
  readonly main: ProbeInput;
  readonly filter?: ProbeCell;
  readonly keepUnmatched?: boolean;
  readonly lookups: readonly ProbeLookup[];
  readonly vars: readonly (ProbeCell & { readonly name: string })[];
  /** What is kept of some variables, as the next row's `previous`. */
  readonly remembered: ProbePlan['vars'];
  readonly outputs: readonly ProbeOutput[];
}

export type ProbeRows = ReadonlyMap<string, readonly AnyRow[]>;

export interface ProbeRequest {
  /** {@link ProbeRows} in V8's serialisation, which the studio makes only once for many requests. */
  readonly rows: Uint8Array;
  readonly variables: readonly Variable[];
  /** The main rows to go through. */
  readonly range: readonly [start: number, end: number];
}
