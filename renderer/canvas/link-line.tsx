import { BaseEdge, EdgeLabelRenderer, getBezierPath, getSmoothStepPath, type EdgeProps } from '@xyflow/react';
import { Zap } from 'lucide-react';
import { counted } from '../controls/counted.ts';
import { SeverityIcon, worstSeverity } from '../controls/severity-icon.tsx';
import { LinkWatch } from '../debug/link-watch.tsx';
import { selectOnlyEdge } from './canvas-actions.ts';
import type { FlowEdge } from './flow-elements.ts';
import { LinkMarks } from './link-marks.tsx';
import './link-line.css';

export function LinkLine({ id, data, selected, markerEnd, ...ends }: EdgeProps<FlowEdge>) {
  if (data === undefined) return null;
  const { label, role, rows, placing, problems } = data;
  const isTrigger = role === 'ok' || role === 'error';
  // A curve would cut across the nodes that such a link passes.
  const leadsBack = ends.targetX < ends.sourceX;
  const [path, x, y] =
    isTrigger || leadsBack
      ? getSmoothStepPath({ ...ends, borderRadius: 12, offset: leadsBack ? 7 : 20 })
      : getBezierPath(ends);
  const severity = worstSeverity(problems);
  const marks = placing && <LinkMarks placing={placing} />;
  // Auto's marks are only icons, which fit beside the name.
  const isAllAuto = [placing?.route, placing?.sort].every((step) => !step || !('inserted' in step) || step.inserted);
  return (
    <g className="link-line" data-role={role} data-selected={selected}>
      <BaseEdge path={path} markerEnd={markerEnd} />
      <EdgeLabelRenderer>
        <button
          className="link-label nopan"
          data-role={role}
          aria-pressed={selected === true}
          style={{ transform: `translate(-50%, -50%) translate(${x}px, ${y}px)` }}
          onClick={(event) => {
            event.stopPropagation();
            selectOnlyEdge(id);
          }}
        >
          <strong>
            {severity ? <SeverityIcon severity={severity} /> : isTrigger && <Zap />}
            {label}
            {isAllAuto && marks}
          </strong>
          {!isAllAuto && marks}
          {rows !== undefined && <span className="link-rows">{counted(rows, 'row')}</span>}
          {!isTrigger && <LinkWatch link={id} />}
        </button>
      </EdgeLabelRenderer>
    </g>
  );
}
