// Walks over whatever has links: nodes, subjobs and jobs.

/** The starts and all that they lead to, the nearest first. */
export function reachedFrom<Item>(starts: Iterable<Item>, next: (item: Item) => Iterable<Item>): Item[] {
  const reached = new Set(starts);
  for (const item of reached) for (const other of next(item)) reached.add(other);
  return [...reached];
}

/** The groups that the pairs join, whichever way they point. Each starts with its first name. */
export function linkedGroups(names: Iterable<string>, pairs: readonly (readonly string[])[]): string[][] {
  const groups: string[][] = [];
  for (const name of names) {
    if (groups.some((group) => group.includes(name))) continue;
    groups.push(reachedFrom([name], (node) => pairs.filter((pair) => pair.includes(node)).flat()));
  }
  return groups;
}
