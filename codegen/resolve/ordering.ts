export interface Ordering<Item> {
  /** Each item after those it follows, and otherwise as given. Items in or behind a cycle are left out. */
  readonly ordered: Item[];
  /** One cycle, in the direction of flow. */
  readonly cycle?: Item[];
}

export function inDependencyOrder<Item>(
  items: readonly Item[],
  follows: (item: Item) => readonly Item[],
): Ordering<Item> {
  const waiting = new Map(items.map((item) => [item, follows(item)]));
  const ordered: Item[] = [];
  for (;;) {
    const ready = firstReady(waiting);
    if (ready === undefined) break;
    waiting.delete(ready);
    ordered.push(ready);
  }

  // Every item that still waits follows another that does, so walking back must come round.
  const walked: Item[] = [];
  let [item] = waiting.keys();
  while (item !== undefined && !walked.includes(item)) {
    walked.push(item);
    item = waiting.get(item)?.find((earlier) => waiting.has(earlier));
  }
  return item === undefined
    ? { ordered }
    : { ordered, cycle: [item, ...walked.slice(walked.indexOf(item) + 1).reverse()] };
}

function firstReady<Item>(waiting: ReadonlyMap<Item, readonly Item[]>): Item | undefined {
  for (const [item, earlier] of waiting) if (!earlier.some((other) => waiting.has(other))) return item;
  return undefined;
}

export function describeCycle(names: readonly string[]): string {
  return [...names, ...names.slice(0, 1)].map((name) => `\`${name}\``).join(' → ');
}
