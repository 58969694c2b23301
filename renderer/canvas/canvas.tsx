import {
  Background,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
  useViewportStore,
  type OnEdgesChange,
  type OnNodesChange,
} from '@xyflow/react';
import { useEffect, useEffectEvent, useMemo, useRef, useState, type DragEvent } from 'react';
import type { Point } from '../../model/edits/nodes.ts';
import type { Job } from '../../model/job.ts';
import { hasMapEditor, openMapEditor } from '../map-editor/opening.ts';
import { dropSource, holdsSource } from '../sources/dropping.ts';
import type { OpenJob } from '../state/open-job.ts';
import { useComponents } from '../state/store.ts';
import {
  canConnect,
  COMPONENT_DRAG_TYPE,
  connect,
  move,
  placeComponent,
  selectEdge,
  selectNode,
} from './canvas-actions.ts';
import { CanvasTools, FIT } from './canvas-tools.tsx';
import { flowEdges, flowNodes, type FlowEdge, type FlowNode } from './flow-elements.ts';
import { LinkLine } from './link-line.tsx';
import { NodeCard } from './node-card.tsx';
import { boundsOf, placesOf, type Places } from './places.ts';
import { HEADER_HEIGHT, NODE_WIDTH, shapesOf } from './shapes.ts';
import { SubjobAreas } from './subjob-areas.tsx';
import '@xyflow/react/base.css';
import './canvas.css';

interface Props {
  readonly open: OpenJob;
  readonly job: Job;
}

const NODE_TYPES = { node: NodeCard };
const EDGE_TYPES = { link: LinkLine };
const EMPTY_VIEWPORT = { x: 48, y: 110, zoom: 1 };

export function Canvas(props: Props) {
  return (
    <ReactFlowProvider>
      <Flow {...props} />
    </ReactFlowProvider>
  );
}

function Flow({ open, job }: Props) {
  const components = useComponents();
  const flow = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  // Fitting an empty canvas would wait for the first node, and pull it from under the pointer.
  const [startsEmpty] = useState(Object.keys(job.nodes).length === 0);
  // A drag becomes an edit when it ends.
  const [dragged, setDragged] = useState<Places>({});

  const shapes = useMemo(() => shapesOf(job, open.outline, components), [job, open.outline, components]);
  const resting = useMemo(() => placesOf(job, shapes), [job, shapes]);
  const places = useMemo(() => ({ ...resting, ...dragged }), [resting, dragged]);
  const nodes = useMemo(
    () => flowNodes(open, job, components, { shapes, places }),
    [open, job, components, shapes, places],
  );
  const edges = useMemo(() => flowEdges(open, job, shapes), [open, job, shapes]);

  const bringIntoSight = useEffectEvent((node: string) => {
    const [box, view] = [boundsOf([node], places, shapes), frame.current?.getBoundingClientRect()];
    if (box === undefined || view === undefined) return;
    const start = flow.flowToScreenPosition(box);
    const end = flow.flowToScreenPosition({ x: box.x + box.width, y: box.y + box.height });
    if (start.x < view.left || start.y < view.top || end.x > view.right || end.y > view.bottom) void flow.fitView(FIT);
  });
  useEffect(() => {
    if (open.sought?.node !== undefined) bringIntoSight(open.sought.node);
  }, [open.sought]);

  // A job stays fitted as the panels around it grow and shrink, until the user takes over the view.
  const isFitted = useRef(!startsEmpty);
  const size = useViewportStore(({ width, height }) => `${width} ${height}`);
  useEffect(() => {
    if (isFitted.current) void flow.fitView(FIT);
  }, [flow, size]);

  const onNodesChange: OnNodesChange<FlowNode> = (changes) => {
    for (const { id, selected } of changes.getByType('select')) selectNode(id, selected);
    const moves = changes.getByType('position');
    if (moves.length === 0) return;
    const moved = Object.fromEntries(
      moves.flatMap(({ id, position }): [string, Point][] => (position ? [[id, position]] : [])),
    );
    const isDragging = moves.some(({ dragging }) => dragging);
    setDragged(isDragging ? moved : {});
    if (!isDragging) move(moved);
  };

  const onEdgesChange: OnEdgesChange<FlowEdge> = (changes) => {
    for (const { id, selected } of changes.getByType('select')) selectEdge(id, selected);
  };

  const onDrop = (event: DragEvent) => {
    event.preventDefault();
    const { x, y } = flow.screenToFlowPosition({ x: event.clientX, y: event.clientY });
    const corner = { x: x - NODE_WIDTH / 2, y: y - HEADER_HEIGHT / 2 };
    if (holdsSource(event.dataTransfer)) dropSource(event.dataTransfer, corner);
    else placeComponent(event.dataTransfer.getData(COMPONENT_DRAG_TYPE), corner);
  };

  return (
    <div
      className="canvas"
      ref={frame}
      data-running={open.run?.status === 'running'}
      onDragOver={allowComponent}
      onDrop={onDrop}
    >
      <ReactFlow
        aria-label="Canvas"
        {...{ nodes, edges, onNodesChange, onEdgesChange }}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        isValidConnection={canConnect}
        onMove={(event) => {
          if (event) isFitted.current = false;
        }}
        onNodeDoubleClick={(_, { id }) => {
          if (hasMapEditor(open, id)) openMapEditor(id);
        }}
        onConnect={connect}
        connectionRadius={28}
        deleteKeyCode={null}
        fitView={!startsEmpty}
        fitViewOptions={FIT}
        defaultViewport={EMPTY_VIEWPORT}
        attributionPosition="bottom-right"
        elevateEdgesOnSelect={false}
        minZoom={0.15}
        zoomOnDoubleClick={false}
      >
        <Background gap={18} size={1.4} />
        <SubjobAreas subjobs={open.outline.subjobs} description={job.description} places={places} shapes={shapes} />
      </ReactFlow>
      {nodes.length === 0 && (
        <p className="empty">
          Drag a component here from the left, or click one.
          <br />
          Then drag from one node’s port to another’s to link them.
        </p>
      )}
      <CanvasTools open={open} isEmpty={nodes.length === 0} />
    </div>
  );
}

function allowComponent(event: DragEvent): void {
  if (event.dataTransfer.types.includes(COMPONENT_DRAG_TYPE) || holdsSource(event.dataTransfer)) event.preventDefault();
}
