import { ViewportPortal } from '@xyflow/react';
import { areasOf, type Scene } from './areas.ts';

export function SubjobAreas(scene: Scene) {
  return (
    <ViewportPortal>
      {areasOf(scene).map(({ kind, title, indent, x, y, width, height }, at) => (
        <div
          key={at}
          className={`${kind}-area clip`}
          style={{ transform: `translate(${x}px, ${y}px)`, width, height, paddingLeft: indent }}
        >
          {title}
        </div>
      ))}
    </ViewportPortal>
  );
}
