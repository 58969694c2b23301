export interface LinkColumn {
  readonly link: string;
  readonly column: string;
}

/** Where a column comes from, and where it goes. */
export interface Lineage {
  readonly nodes: readonly string[];
  /** The columns that play a part, on each link that has any. */
  readonly links: Readonly<Record<string, readonly string[]>>;
}
