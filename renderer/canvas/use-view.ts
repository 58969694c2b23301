import { useReactFlow, useViewportStore, type Viewport } from '@xyflow/react';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import type { OpenJob } from '../state/open-job.ts';
import { projectFolder } from '../state/store.ts';
import { useCanvas } from './canvas-store.ts';
import { revealSelection } from './selecting.ts';
import { focusCanvas, keepFitted, putOnScreen } from './view.ts';

const EMPTY_VIEWPORT = { x: 48, y: 110, zoom: 1 };

/** Where the user has left each job, for when its canvas comes back. A job that was fitted has no entry. */
const viewports = new Map<string, Viewport>();

/** Gives the ref for the canvas's frame, and the viewport to start with unless the job is to be fitted. */
export function useView({ file, job, sought, selection }: OpenJob) {
  const flow = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const key = `${projectFolder()}\n${file}`;
  // Fitting an empty canvas would wait for the first node, and pull it from under the pointer.
  const [start] = useState(() => (Object.keys(job?.nodes ?? {}).length === 0 ? EMPTY_VIEWPORT : viewports.get(key)));
  const isTakenOver = useRef(start !== undefined);

  useLayoutEffect(() => {
    if (frame.current === null) return;
    const takeOff = putOnScreen({ flow, frame: frame.current });
    useCanvas.setState({ isTakenOver: isTakenOver.current });
    return () => {
      isTakenOver.current = useCanvas.getState().isTakenOver === true;
      if (isTakenOver.current) viewports.set(key, flow.getViewport());
      else viewports.delete(key);
      useCanvas.setState({}, true);
      takeOff();
    };
  }, [flow, key]);

  const size = useViewportStore(({ width, height }) => `${width} ${height}`);
  useEffect(keepFitted, [size]);

  useEffect(() => {
    if (sought?.node !== undefined || sought?.link !== undefined) revealSelection();
  }, [sought]);

  // The map editor or another job's canvas has gone, and taken the focus with it.
  const takeFocus = useEffectEvent(() => {
    if (document.activeElement === document.body && selection.nodes.length > 0) focusCanvas();
  });
  useEffect(() => takeFocus(), []);

  return { frame, start };
}
