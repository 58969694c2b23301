// The titled frames around subjobs, and around the bodies of loops and transactions.

import type { Job } from '../../model/job.ts';
import type { JobOutline } from '../../model/outline.ts';
import { bodiesOf } from './bodies.ts';
import { around, boundsOf, boxesOf, middleOf, overlap, type Box, type Places } from './boxes.ts';
import type { Shapes } from './shapes.ts';

export interface Scene {
  readonly job: Job;
  readonly outline: JobOutline;
  readonly places: Places;
  readonly shapes: Shapes;
}

export interface Area extends Box {
  readonly kind: 'subjob' | 'body';
  readonly title: string;
  /** From the frame's left edge to its title. */
  readonly indent: number;
}

/** The stretch of a frame's top that a trigger takes up. */
interface Entrance {
  readonly left: number;
  readonly right: number;
}

const MARGIN = 20;
const TITLE_HEIGHT = 22;
/** Around a title. */
const TITLE_PADDING = 14;
/** To the side of a trigger, for its label. */
const TRIGGER_REACH = 24;
/** A generous mean, which saves measuring the text. */
const LETTER_WIDTH = 7.5;

export function areasOf(scene: Scene): Area[] {
  const { job, outline, places, shapes } = scene;
  const drawn = outline.subjobs.flatMap((nodes) => {
    const box = nodes.length > 1 ? boundsOf(nodes, places, shapes) : undefined;
    return box ? [{ nodes, area: framing('subjob', titleOf(scene, nodes), box, entrancesOf(scene, nodes)) }] : [];
  });

  for (const { owner, subjobs } of bodiesOf(outline, job.triggers ?? [])) {
    const nodes = subjobs.flat();
    const inside = drawn.filter((inner) => inner.nodes.every((node) => nodes.includes(node)));
    const box = around([...boxesOf(nodes, places, shapes), ...inside.map(({ area }) => area)]);
    if (box === undefined) continue;
    const outside = Object.keys(shapes).filter((node) => !nodes.includes(node));
    const others = boxesOf(outside, places, shapes);
    const area = framing('body', `Body of ${owner}`, box, entrancesOf(scene, nodes));
    const widened = { ...area, width: Math.max(area.width, area.indent + widthOf(area.title)) };
    // A frame around a node that is not in the body would mislead.
    const clear = [widened, area].find((frame) => !others.some((other) => overlap(frame, other)));
    if (clear) drawn.push({ nodes, area: clear });
  }
  return drawn.map(({ area }) => area);
}

/** The plan, the Run tab and the report also call a subjob by its first node. One that is the whole job has its description. */
function titleOf({ job, outline }: Scene, [first = '']: readonly string[]): string {
  return (outline.subjobs.length === 1 ? job.description : undefined) ?? `Subjob ${first}`;
}

/** From left to right. A trigger from further down reaches its node from the side, along the frame's top. */
function entrancesOf({ job: { triggers = [] }, places, shapes }: Scene, nodes: readonly string[]): Entrance[] {
  return triggers
    .filter(({ from, to }) => nodes.includes(to) && !nodes.includes(from))
    .flatMap(({ from, to }) => {
      const [source, target] = boxesOf([from, to], places, shapes).map(middleOf);
      if (source === undefined || target === undefined) return [];
      return { left: source.y < target.y ? target.x : Math.min(source.x, target.x), right: target.x };
    })
    .sort((a, b) => a.right - b.right);
}

/** The title stands as far left as it can without a trigger running through it. */
function framing(kind: Area['kind'], title: string, inner: Box, entrances: readonly Entrance[]): Area {
  const x = inner.x - MARGIN;
  const start = entrances.reduce(
    (from, { left, right }) => (left < from + widthOf(title) ? right + TRIGGER_REACH : from),
    x,
  );
  return {
    kind,
    title,
    indent: start - x + TITLE_PADDING,
    x,
    y: inner.y - MARGIN - TITLE_HEIGHT,
    width: inner.width + 2 * MARGIN,
    height: inner.height + 2 * MARGIN + TITLE_HEIGHT,
  };
}

function widthOf(title: string): number {
  return title.length * LETTER_WIDTH + TITLE_PADDING;
}
