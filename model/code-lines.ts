/** Both ends are included, and the first line is 1. */
export type LineRange = readonly [first: number, last: number];

/** Where each node and link is in the generated code. */
export interface CodeLines {
  readonly nodes: Readonly<Record<string, readonly LineRange[]>>;
  readonly links: Readonly<Record<string, readonly LineRange[]>>;
}
