import { curvePaths, type Edge, type Geometry } from './curve-paths.ts';
import { useEditor, useHovered } from './editor-store.ts';
import './curves.css';

export function Curves({ edges, geometry }: { edges: readonly Edge[]; geometry: Geometry }) {
  const scrolls = useEditor((state) => state.scrolls);
  const selected = useEditor((state) => state.selected);
  const hovered = useHovered();
  const opened = useEditor((state) => state.editing?.row);
  const paths = curvePaths(edges, geometry, scrolls, ({ id }) => id === hovered || id === opened || selected.has(id));
  return (
    <svg className="map-curves" aria-hidden>
      {paths.map(({ look, curves, ends }) => (
        <g key={look} data-look={look}>
          <path d={curves} />
          <path d={ends} className="ends" />
        </g>
      ))}
    </svg>
  );
}
