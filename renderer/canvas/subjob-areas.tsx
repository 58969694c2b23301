import { ViewportPortal } from '@xyflow/react';
import type { JobOutline } from '../../model/outline.ts';
import { boundsOf, type Box, type Places } from './places.ts';
import type { Shapes } from './shapes.ts';

interface Props {
  readonly subjobs: JobOutline['subjobs'];
  /** The job's, which titles its only subjob. */
  readonly description: string | undefined;
  readonly places: Places;
  readonly shapes: Shapes;
}

const MARGIN = 20;
const TITLE_HEIGHT = 22;

export function areasOf({ subjobs, description, places, shapes }: Props): (Box & { title: string })[] {
  const linked = subjobs.filter((nodes) => nodes.length > 1);
  return linked.flatMap((nodes, at) => {
    const box = boundsOf(nodes, places, shapes);
    if (box === undefined) return [];
    return {
      title: (linked.length === 1 ? description : undefined) ?? `Subjob ${at + 1}`,
      ...{ x: box.x - MARGIN, y: box.y - MARGIN - TITLE_HEIGHT },
      ...{ width: box.width + 2 * MARGIN, height: box.height + 2 * MARGIN + TITLE_HEIGHT },
    };
  });
}

export function SubjobAreas(props: Props) {
  return (
    <ViewportPortal>
      {areasOf(props).map(({ title, x, y, width, height }, at) => (
        <div key={at} className="subjob-area clip" style={{ transform: `translate(${x}px, ${y}px)`, width, height }}>
          {title}
        </div>
      ))}
    </ViewportPortal>
  );
}
