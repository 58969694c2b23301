// What the pointer does on the canvas. The handlers never change, since a new one would draw every node again.

import type { Connection, FinalConnectionState, ReactFlowProps } from '@xyflow/react';
import type { DragEvent, MouseEvent } from 'react';
import { dropSource, holdsSource } from '../sources/dropping.ts';
import { activeJob } from '../state/store.ts';
import { offerLinkedNodes, offerNodes } from './adding.tsx';
import { placeComponent } from './canvas-actions.ts';
import { offerSplice } from './canvas-store.ts';
import { droppedComponent, fitsALink, holdsComponent } from './component-drag.ts';
import { canConnect, connect, type Ends } from './connecting.ts';
import { drawn } from './drawn.ts';
import { selectedIds, TRIGGER_HANDLE, type Ids } from './element-ids.ts';
import type { FlowEdge, FlowNode } from './flow-elements.ts';
import { openSelected } from './opening.ts';
import { changeSelected, select } from './selecting.ts';
import { cornerAround } from './shapes.ts';
import { followPointer, onCanvas, takeOverView } from './view.ts';
import { linkThrough } from './wires.ts';

/** The link or trigger whose end is being dragged. */
let moved: string | undefined;

export const FLOW_EVENTS = {
  onEdgesChange: (changes) => changeSelected('edges', changes.getByType('select')),
  isValidConnection: (connection) => canConnect(endsOf(connection), moved),
  onConnect: (connection) => connect(endsOf(connection)),
  onReconnectStart: (_, { id }) => (moved = id),
  onReconnect: ({ id }, connection) => connect(endsOf(connection), id),
  onReconnectEnd: () => (moved = undefined),
  onConnectEnd: (event, state) => {
    const { clientX: x, clientY: y } = 'changedTouches' in event ? (event.changedTouches[0] ?? NOWHERE) : event;
    if (state.isValid !== true) finishLooseLink(state, x, y);
  },
  onNodeClick: ({ shiftKey, ctrlKey, metaKey }, { id }) => {
    if (!shiftKey && !ctrlKey && !metaKey) select({ nodes: [id] });
  },
  onNodeDoubleClick: ({ target }, { id }) => {
    if (target instanceof HTMLTextAreaElement) return;
    select({ nodes: [id] });
    openSelected();
  },
  onNodeContextMenu: (_, { id }) => selectForMenu('nodes', id),
  onEdgeContextMenu: (_, { id }) => selectForMenu('edges', id),
  onMove: (event) => {
    if (event) takeOverView();
  },
} satisfies ReactFlowProps<FlowNode, FlowEdge>;

const NOWHERE = { clientX: -1, clientY: -1 };

export const FRAME_EVENTS = {
  onPointerMove: (event: MouseEvent) => followPointer({ x: event.clientX, y: event.clientY }),
  onPointerLeave: () => followPointer(undefined),
  onPointerDownCapture({ target }: MouseEvent) {
    if (target instanceof Element && target.closest('.react-flow__minimap')) takeOverView();
  },
  onContextMenuCapture(event: MouseEvent) {
    if (isOnPane(event.target)) select({});
    // A field keeps the browser's own menu.
    if (event.target instanceof Element && event.target.matches('input, textarea')) event.stopPropagation();
  },
  onDoubleClick(event: MouseEvent) {
    if (isOnPane(event.target)) offerNodes('', placeOf(event));
  },
  onDragOver(event: DragEvent) {
    if (holdsComponent(event.dataTransfer) || holdsSource(event.dataTransfer)) event.preventDefault();
    offerSplice(linkUnder(event));
  },
  onDragLeave: () => offerSplice(undefined),
  onDrop(event: DragEvent) {
    const [{ dataTransfer }, corner] = [event, cornerAround(placeOf(event))];
    event.preventDefault();
    offerSplice(undefined);
    if (holdsSource(dataTransfer)) dropSource(dataTransfer, corner);
    else placeComponent(droppedComponent(dataTransfer), corner, linkUnder(event));
  },
};

function endsOf({ source, sourceHandle, target, targetHandle }: Connection | FlowEdge): Ends {
  return { from: { node: source, port: sourceHandle ?? '' }, to: { node: target, port: targetHandle ?? '' } };
}

/** Let go on a node, the link takes its first port that fits. Let go on nothing, it offers a new node. */
function finishLooseLink({ fromHandle, toHandle }: FinalConnectionState, x: number, y: number): void {
  if (fromHandle === null) return;
  // In the middle of a low node, a trigger's square is the nearest handle, though a link is not aimed at it.
  if (toHandle !== null && (toHandle.id === TRIGGER_HANDLE) === (fromHandle.id === TRIGGER_HANDLE)) return;
  const start = { node: fromHandle.nodeId, port: fromHandle.id ?? '' };
  const isForward = fromHandle.type === 'source';
  const under = document.elementFromPoint(x, y);
  const node = under?.closest<HTMLElement>('.react-flow__node-node')?.dataset.id;
  if (node !== undefined) {
    const ports = drawn()?.shapes[node]?.[isForward ? 'inputs' : 'outputs'] ?? [];
    const ends = [...ports.map(({ name }) => name), TRIGGER_HANDLE]
      .map((port) => (isForward ? { from: start, to: { node, port } } : { from: { node, port }, to: start }))
      .find((candidate) => canConnect(candidate, moved));
    if (ends) connect(ends, moved);
  } else if (
    toHandle === null &&
    moved === undefined &&
    start.port !== TRIGGER_HANDLE &&
    under?.closest('.canvas .react-flow')
  ) {
    offerLinkedNodes(isForward ? { from: start } : { to: start }, onCanvas({ x, y }));
  }
}

function selectForMenu(kind: keyof Ids, id: string): void {
  const selection = activeJob()?.selection;
  if (selection && !selectedIds(selection)[kind].includes(id)) select({ [kind]: [id] });
}

function linkUnder(event: DragEvent): string | undefined {
  if (!fitsALink(event.dataTransfer)) return undefined;
  const { x, y } = placeOf(event);
  return linkThrough(drawn()?.wires ?? [], { x: x - 40, y: y - 24, width: 80, height: 48 })?.id;
}

function placeOf({ clientX, clientY }: MouseEvent) {
  return onCanvas({ x: clientX, y: clientY });
}

function isOnPane(target: EventTarget): boolean {
  return target instanceof Element && target.matches('.react-flow__pane');
}
