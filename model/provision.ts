// What a node's output provides of partitioning and order, in terms of its inputs.

import type { SortKey } from './order.ts';

/** The input columns whose values reach the output unchanged, each with its name there. */
export type Copies = readonly (readonly [input: string, output: string])[];

export interface MergedSide {
  readonly link: string;
  readonly copies: Copies;
  /** Every output row has a row of this side in it, and so lies where that row lay. */
  readonly isInEveryRow: boolean;
}

export type Provision =
  /** Rows from outside the job. `collated` says that their order is a database's, which may not be ours. */
  | { readonly kind: 'read'; readonly order?: readonly SortKey[]; readonly collated?: boolean }
  /** Rows of one link, in their order. Without `copies`, all columns pass under their own names. */
  | { readonly kind: 'kept'; readonly link: string; readonly copies?: Copies }
  | { readonly kind: 'sorted'; readonly link: string; readonly keys: readonly SortKey[] }
  /** One row per group, in key order. */
  | { readonly kind: 'grouped'; readonly link: string; readonly keys: readonly string[] }
  /** Rows made of those of some links, in key order. */
  | { readonly kind: 'merged'; readonly sides: readonly MergedSide[]; readonly keys: readonly string[] }
  /** Rows of several links: in `order`, or else link by link. */
  | { readonly kind: 'united'; readonly links: readonly string[]; readonly order?: readonly SortKey[] };

export function sameNames(columns: readonly { readonly name: string }[]): Copies {
  return columns.map(({ name }) => [name, name]);
}
