// The canvas that is on the screen, for commands, which run outside React.

import type { FitViewOptions, ReactFlowInstance } from '@xyflow/react';
import type { Point } from '../../model/edits/nodes.ts';
import { middleOf, type Box } from './boxes.ts';
import { useCanvas } from './canvas-store.ts';

export interface View {
  readonly flow: ReactFlowInstance;
  readonly frame: HTMLElement;
  /** In the window, while it is over the canvas. */
  pointer?: Point;
}

/** Leaves room for the floating controls and for the tint around a subjob. */
const PADDING = { x: 34, top: 96, bottom: 72 };
export const FIT: FitViewOptions = {
  maxZoom: 1,
  padding: { x: `${PADDING.x}px`, top: `${PADDING.top}px`, bottom: `${PADDING.bottom}px` },
};
/** Names cannot be read below this. */
const LEAST_LEGIBLE_ZOOM = 0.4;
/** Between a node and the canvas's edge, for its ports, its badge and its subjob's tint. */
const LEAST_CLEARANCE = 24;

let view: View | undefined;

/** Gives the function that takes it off again. */
export function putOnScreen(shown: View): () => void {
  view = shown;
  return () => {
    if (view === shown) view = undefined;
  };
}

export function isInert(): boolean {
  return Boolean(view?.frame.closest('[inert]'));
}

export function followPointer(pointer: Point | undefined): void {
  if (view) view.pointer = pointer;
}

export function takeOverView(): void {
  if (view && !useCanvas.getState().isTakenOver) useCanvas.setState({ isTakenOver: true });
}

export function fitJob(): void {
  if (view === undefined) return;
  useCanvas.setState({ isTakenOver: false });
  void view.flow.fitView(FIT);
}

export function keepFitted(): void {
  if (!useCanvas.getState().isTakenOver) fitJob();
}

export function zoomTo(change: (zoom: number) => number): void {
  takeOverView();
  void view?.flow.zoomTo(change(view.flow.getZoom()));
}

export function onCanvas(inWindow: Point): Point {
  return view?.flow.screenToFlowPosition(inWindow) ?? inWindow;
}

export function inWindow(at: Point): Point {
  return view?.flow.flowToScreenPosition(at) ?? at;
}

export function pointerPlace(): Point | undefined {
  return view?.pointer && onCanvas(view.pointer);
}

export function middlePlace(): Point {
  return view ? onCanvas(middleOf(view.frame.getBoundingClientRect())) : { x: 0, y: 0 };
}

/** `whole` is the box around the job. One that would still be legible is shown whole, and any other from close by. */
export function bringIntoSight(box: Box, whole: Box): void {
  if (view === undefined) return;
  const { flow, frame } = view;
  const seen = frame.getBoundingClientRect();
  const [start, end] = [inWindow(box), inWindow({ x: box.x + box.width, y: box.y + box.height })];
  const clearance = Math.min(start.x - seen.left, start.y - seen.top, seen.right - end.x, seen.bottom - end.y);
  const isInside = clearance >= LEAST_CLEARANCE;
  if (isInside && flow.getZoom() >= LEAST_LEGIBLE_ZOOM) return;
  const fittedZoom = Math.min(
    (seen.width - 2 * PADDING.x) / whole.width,
    (seen.height - PADDING.top - PADDING.bottom) / whole.height,
  );
  if (fittedZoom >= LEAST_LEGIBLE_ZOOM) {
    fitJob();
  } else {
    takeOverView();
    const { x, y } = middleOf(box);
    void flow.setCenter(x, y, { zoom: Math.max(flow.getZoom(), 0.8) });
  }
}

/** The focus goes to what is selected, once that is drawn, unless the user has gone on to something else. */
export function focusCanvas(): void {
  const frame = view?.frame;
  frame?.focus({ preventScroll: true });
  requestAnimationFrame(() => {
    const selected = frame?.querySelector<HTMLElement>('.react-flow__node.selected, .link-label[aria-pressed=true]');
    if (document.activeElement === frame) selected?.focus({ preventScroll: true });
  });
}
