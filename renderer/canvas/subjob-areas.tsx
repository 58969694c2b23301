import { ViewportPortal } from '@xyflow/react';
import type { JobOutline } from '../../model/outline.ts';
import { boundsOf, type Places } from './places.ts';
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

export function SubjobAreas({ subjobs, description, places, shapes }: Props) {
  const linked = subjobs.filter((nodes) => nodes.length > 1);
  return (
    <ViewportPortal>
      {linked.map((nodes, at) => {
        const box = boundsOf(nodes, places, shapes);
        if (box === undefined) return null;
        const style = {
          transform: `translate(${box.x - MARGIN}px, ${box.y - MARGIN - TITLE_HEIGHT}px)`,
          width: box.width + 2 * MARGIN,
          height: box.height + 2 * MARGIN + TITLE_HEIGHT,
        };
        return (
          <div key={at} className="subjob-area clip" style={style}>
            {(linked.length === 1 ? description : undefined) ?? `Subjob ${at + 1}`}
          </div>
        );
      })}
    </ViewportPortal>
  );
}
