// Puts rectangles beside and below each other as their originals were, so that none overlaps.

export type Coordinates = readonly [x: number, y: number];

export interface Block {
  /** The first and the last corner of the box around its icons' places in Talend. */
  readonly was: readonly [Coordinates, Coordinates];
  readonly width: number;
  readonly height: number;
  /** Of what is in it, from its corner. */
  readonly places: ReadonlyMap<string, Coordinates>;
}

const [ACROSS, DOWN] = [0, 1] as const;
type Axis = typeof ACROSS | typeof DOWN;

/** Of an icon in Talend. */
export const ICON_SIZE = 32;

const GAPS = [74, 30] as const;
const FRAME = { margin: 20, title: 22 };

/** With room for a frame and its title. */
export function padded(block: Block): Block {
  const { margin, title } = FRAME;
  const places = new Map(moved(block, [margin, margin + title]));
  return { ...block, places, width: block.width + 2 * margin, height: block.height + 2 * margin + title };
}

/** Cuts along the empty strips between them. Where there is none, they go below each other in their order. */
export function arranged(blocks: readonly Block[]): Block {
  const [first, ...rest] = blocks;
  if (first === undefined || rest.length === 0) return first ?? joined([], DOWN);
  for (const axis of [DOWN, ACROSS]) {
    const strips = cut(blocks, axis);
    if (strips.length > 1) return joined(strips.map(arranged), axis);
  }
  return joined([first, arranged(rest)], DOWN);
}

function cut(blocks: readonly Block[], axis: Axis): Block[][] {
  const strips: Set<Block>[] = [];
  let end = -Infinity;
  for (const block of blocks.toSorted((a, b) => a.was[0][axis] - b.was[0][axis])) {
    if (block.was[0][axis] >= end) strips.push(new Set());
    strips.at(-1)?.add(block);
    end = Math.max(end, block.was[1][axis] + ICON_SIZE);
  }
  return strips.map((strip) => blocks.filter((block) => strip.has(block)));
}

function joined(blocks: readonly Block[], axis: Axis): Block {
  const places: [string, Coordinates][] = [];
  let [next, width, height] = [0, 0, 0];
  // Side by side, their first nodes are level, however many frames are around them.
  const topOf = (block: Block) => Math.min(...[...block.places.values()].map(([, y]) => y));
  const level = Math.max(...blocks.map(topOf));
  for (const block of blocks) {
    const [x, y] = axis === ACROSS ? [next, level - topOf(block)] : [0, next];
    places.push(...moved(block, [x, y]));
    [width, height] = [Math.max(width, x + block.width), Math.max(height, y + block.height)];
    next = (axis === ACROSS ? width : height) + GAPS[axis];
  }
  return { was: boxAround(blocks.flatMap(({ was }) => was)), width, height, places: new Map(places) };
}

function moved({ places }: Block, [dx, dy]: Coordinates): [string, Coordinates][] {
  return [...places].map(([name, [x, y]]) => [name, [x + dx, y + dy]]);
}

export function boxAround(points: readonly Coordinates[]): Block['was'] {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [
    [Math.min(...xs), Math.min(...ys)],
    [Math.max(...xs), Math.max(...ys)],
  ];
}
