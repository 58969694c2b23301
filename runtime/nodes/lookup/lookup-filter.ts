export type IfFiltered = 'skip' | 'miss' | 'drop';

/** The passes that a lookup's filter leaves of a key's matches. A miss is `undefined`. */
export function filteredPasses<Row>(
  matches: readonly Row[],
  passes: (row: Row) => boolean,
  ifFiltered: IfFiltered = 'skip',
): (Row | undefined)[] {
  if (matches.length === 0) return [undefined];
  if (ifFiltered === 'miss') return matches.map((row) => (passes(row) ? row : undefined));
  const kept = matches.filter(passes);
  return kept.length === 0 && ifFiltered === 'skip' ? [undefined] : kept;
}
