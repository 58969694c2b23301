import { isTrigger, type Wire } from './wires.ts';

const LABEL_SPACING = 24;
const COLUMN_WIDTH = 40;

/** How far down each link's label moves, so that none hides another. */
export function labelShifts(wires: readonly Wire[]): Map<string, number> {
  const shifts = bundlesOf(wires.filter(({ role }) => !isTrigger(role))).flatMap((bundle) =>
    bundle.map(({ id }, at) => [id, (at - (bundle.length - 1) / 2) * LABEL_SPACING] as const),
  );
  return new Map(shifts);
}

/** Links between the same two nodes, and links that cross at their middles, each from the top. */
function bundlesOf(links: readonly Wire[]): Wire[][] {
  const middleY = ({ from, to }: Wire) => (from.y + to.y) / 2;
  const ofPair = new Map<string, Wire[]>();
  const lastInColumn = new Map<number, { y: number; bundle: Wire[] }>();
  for (const link of links.toSorted((a, b) => middleY(a) - middleY(b))) {
    const { from, to } = link;
    const pair = `${from.node} ${to.node}`;
    const column = Math.round((from.x + to.x) / 2 / COLUMN_WIDTH);
    const above = lastInColumn.get(column);
    const crossed = above && middleY(link) - above.y < LABEL_SPACING ? above.bundle : undefined;
    const bundle = ofPair.get(pair) ?? crossed ?? [];
    bundle.push(link);
    ofPair.set(pair, bundle);
    lastInColumn.set(column, { y: middleY(link), bundle });
  }
  return [...new Set(ofPair.values())];
}
