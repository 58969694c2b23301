import { ViewportPortal } from '@xyflow/react';
import type { Job } from '../../model/job.ts';
import type { JobOutline } from '../../model/outline.ts';
import { bodiesOf } from './bodies.ts';
import { around, boundsOf, overlap, type Box, type Places } from './boxes.ts';
import type { Shapes } from './shapes.ts';

interface Props {
  readonly job: Job;
  readonly outline: JobOutline;
  readonly places: Places;
  readonly shapes: Shapes;
}

interface Area extends Box {
  readonly kind: 'subjob' | 'body';
  readonly title: string;
}

const MARGIN = 20;
const TITLE_HEIGHT = 22;

export function areasOf({ job, outline, places, shapes }: Props): Area[] {
  const boxOf = (nodes: readonly string[]) => boundsOf(nodes, places, shapes) ?? [];
  const linked = outline.subjobs.filter((nodes) => nodes.length > 1);
  const drawn = linked.flatMap((nodes, at): { nodes: readonly string[]; area: Area }[] => {
    const box = boundsOf(nodes, places, shapes);
    const title = (linked.length === 1 ? job.description : undefined) ?? `Subjob ${at + 1}`;
    return box ? [{ nodes, area: { kind: 'subjob', title, ...framing(box) } }] : [];
  });

  for (const { owner, subjobs } of bodiesOf(outline, job.triggers ?? [])) {
    const nodes = subjobs.flat();
    const inside = drawn.filter((inner) => inner.nodes.every((node) => nodes.includes(node)));
    const box = around([boxOf(nodes), ...inside.map(({ area }) => area)].flat());
    if (box === undefined) continue;
    const area: Area = { kind: 'body', title: `Body of ${owner}`, ...framing(box) };
    const others = Object.keys(shapes).flatMap((node) => (nodes.includes(node) ? [] : boxOf([node])));
    // A frame around a node that is not in the body would mislead.
    if (!others.some((other) => overlap(area, other))) drawn.push({ nodes, area });
  }
  return drawn.map(({ area }) => area);
}

function framing({ x, y, width, height }: Box): Box {
  return {
    x: x - MARGIN,
    y: y - MARGIN - TITLE_HEIGHT,
    width: width + 2 * MARGIN,
    height: height + 2 * MARGIN + TITLE_HEIGHT,
  };
}

export function SubjobAreas(props: Props) {
  return (
    <ViewportPortal>
      {areasOf(props).map(({ kind, title, x, y, width, height }, at) => (
        <div key={at} className={`${kind}-area clip`} style={{ transform: `translate(${x}px, ${y}px)`, width, height }}>
          {title}
        </div>
      ))}
    </ViewportPortal>
  );
}
