import { create } from 'zustand';

/** Where the chosen column of the active job comes from, and where it goes. */
export interface LitLineage {
  readonly nodes: readonly string[];
  /** The columns that play a part, on each link that has any. */
  readonly links: Readonly<Record<string, readonly string[]>>;
}

export const useLineage = create<{ lit?: LitLineage }>(() => ({}));

export function showLineage(link: string, column: string): void {
  useLineage.setState({ lit: { nodes: [], links: { [link]: [column] } } });
}
