import {
  Background,
  MiniMap,
  ReactFlow,
  ReactFlowProvider,
  SelectionMode,
  useViewportStore,
  type Viewport,
} from '@xyflow/react';
import { useMemo, useState } from 'react';
import type { Job } from '../../model/job.ts';
import { usePanels } from '../app/panels.ts';
import { useLineage } from '../lineage/lineage-store.ts';
import type { OpenJob } from '../state/open-job.ts';
import { useComponents } from '../state/store.ts';
import { showsMinimap } from './canvas-commands.ts';
import { CanvasMenu } from './canvas-menu.tsx';
import { useCanvas } from './canvas-store.ts';
import { CanvasTools } from './canvas-tools.tsx';
import { flowEdges, flowNodes, type FlowEdge, type FlowNode } from './flow-elements.ts';
import { FLOW_EVENTS, FRAME_EVENTS } from './flow-events.ts';
import { LinkLine } from './link-line.tsx';
import { metered, NO_METERS } from './link-meters.ts';
import { NodeCard } from './node-card.tsx';
import { NoteCard } from './note-card.tsx';
import { placesOf } from './places.ts';
import { shapesOf } from './shapes.ts';
import { SubjobAreas } from './subjob-areas.tsx';
import { keepingUnchanged } from './unchanged.ts';
import { useDragging, withDrag } from './use-dragging.ts';
import { useView } from './use-view.ts';
import { FIT } from './view.ts';
import { wiresOf } from './wires.ts';
import '@xyflow/react/base.css';
import './canvas.css';

interface Props {
  readonly open: OpenJob;
  readonly job: Job;
}

const FLOW_OPTIONS = {
  nodeTypes: { node: NodeCard, note: NoteCard },
  edgeTypes: { link: LinkLine },
  connectionRadius: 28,
  reconnectRadius: 12,
  minZoom: 0.05,
  zoomOnDoubleClick: false,
  fitViewOptions: FIT,
  elevateEdgesOnSelect: false,
  elevateNodesOnSelect: false,
  selectionMode: SelectionMode.Partial,
  multiSelectionKeyCode: ['Meta', 'Control', 'Shift'],
  // The commands have the keys.
  deleteKeyCode: null,
  panActivationKeyCode: null,
  disableKeyboardA11y: true,
  nodesFocusable: false,
  edgesFocusable: false,
};

/** In a larger job, what is out of sight is left out of the page. */
const MOST_DRAWN_UNSEEN = 100;
const MINIMAP_SIZE = { width: 168, height: 104 };
/** From this far, a node's text and ports are specks, and a large job is faster without them. */
const FAR_ZOOM = 0.22;

export function Canvas(props: Props) {
  return (
    <ReactFlowProvider>
      <Flow {...props} />
    </ReactFlowProvider>
  );
}

function Flow({ open, job }: Props) {
  const { frame, start } = useView(open);
  const { lit } = useLineage();
  const isTakenOver = useCanvas((canvas) => canvas.isTakenOver);
  const hasMinimap = usePanels(({ minimap }) => showsMinimap(minimap, open, isTakenOver));
  const isFar = useViewportStore(({ transform: [, , zoom] }) => zoom < FAR_ZOOM);
  const isEmpty = Object.keys(job.nodes).length + (job.notes?.length ?? 0) === 0;
  return (
    <CanvasMenu>
      <div
        className="canvas"
        ref={frame}
        role="group"
        aria-label="Job canvas"
        aria-description="Type to add a node. The square brackets go from one to the next, and ? lists the keys."
        tabIndex={0}
        data-running={open.run?.status === 'running'}
        data-lineage={lit !== undefined}
        data-far={isFar}
        {...FRAME_EVENTS}
      >
        <Graph open={open} job={job} start={start} hasMinimap={hasMinimap && !isEmpty} />
        {isEmpty && (
          <p className="empty">
            Drag a component here from the left, or type its name.
            <br />
            Drop a data file to read it.
          </p>
        )}
        <CanvasTools canUndo={open.past.length > 0} canRedo={open.future.length > 0} {...{ isEmpty, hasMinimap }} />
      </div>
    </CanvasMenu>
  );
}

function Graph({ open, job, start, hasMinimap }: Props & { start: Viewport | undefined; hasMinimap: boolean }) {
  const { shapes, places, nodes, edges } = useElements(open, job);
  const isLarge = nodes.length > MOST_DRAWN_UNSEEN;
  const [dragged, onNodesChange] = useDragging(isLarge);
  return (
    <ReactFlow
      aria-label="Canvas"
      {...FLOW_OPTIONS}
      {...FLOW_EVENTS}
      {...{ nodes: withDrag(nodes, dragged), edges, onNodesChange }}
      onlyRenderVisibleElements={isLarge}
      fitView={start === undefined}
      defaultViewport={start}
    >
      <Background gap={18} size={1.4} />
      <SubjobAreas job={job} outline={open.outline} places={{ ...places, ...dragged.places }} shapes={shapes} />
      {hasMinimap && <MiniMap ariaLabel="Minimap" pannable zoomable nodeBorderRadius={12} style={MINIMAP_SIZE} />}
    </ReactFlow>
  );
}

/** An element stays the same object until something that it shows changes. */
function useElements(open: OpenJob, job: Job) {
  const components = useComponents();
  const { lit } = useLineage();
  const [keep] = useState(() => ({ nodes: keepingUnchanged<FlowNode>(), edges: keepingUnchanged<FlowEdge>() }));
  const [meters, setMeters] = useState(NO_METERS);
  if (meters.progress !== open.run?.progress) setMeters(metered(meters, open.run?.progress));

  const shapes = useMemo(() => shapesOf(job, open.outline, components), [job, open.outline, components]);
  const places = useMemo(() => placesOf(job, shapes), [job, shapes]);
  const wires = useMemo(() => wiresOf(job, shapes, places), [job, shapes, places]);
  const nodes = useMemo(
    () => keep.nodes(flowNodes(open, job, components, { shapes, places, lit })),
    [keep, open, job, components, shapes, places, lit],
  );
  const edges = useMemo(() => keep.edges(flowEdges(open, wires, meters, lit)), [keep, open, wires, meters, lit]);
  return { shapes, places, nodes, edges };
}
