import type { OnNodesChange } from '@xyflow/react';
import { useCallback, useState } from 'react';
import type { Point } from '../../model/edits/nodes.ts';
import { canSplice } from '../../model/edits/rewiring.ts';
import { activeJob, useStudio } from '../state/store.ts';
import type { Places } from './boxes.ts';
import { move } from './canvas-actions.ts';
import { offerSplice, useCanvas } from './canvas-store.ts';
import { paceDrag } from './drag-pace.ts';
import { drawn } from './drawn.ts';
import { noteIndexOf } from './element-ids.ts';
import type { FlowNode } from './flow-elements.ts';
import { resizeNote } from './note-actions.ts';
import { changeSelected } from './selecting.ts';
import { NODE_WIDTH } from './shapes.ts';
import { linkThrough } from './wires.ts';

export interface Dragged {
  readonly places: Places;
  readonly resized?: { readonly id: string; readonly width: number; readonly height: number };
}

const AT_REST: Dragged = { places: {} };

/** A drag touches neither the job nor the store. It becomes an edit when it ends. */
export function useDragging(isLarge: boolean): [Dragged, OnNodesChange<FlowNode>] {
  const [dragged, setDragged] = useState(AT_REST);
  const [pace] = useState(() => paceDrag((places) => setDragged({ places })));
  const onNodesChange = useCallback<OnNodesChange<FlowNode>>(
    (changes) => {
      changeSelected('nodes', changes.getByType('select'));

      for (const { id, dimensions, resizing } of changes.getByType('dimensions')) {
        const note = noteIndexOf(id);
        if (note === undefined || dimensions === undefined || resizing === undefined) continue;
        setDragged(resizing ? { places: {}, resized: { id, ...dimensions } } : AT_REST);
        if (!resizing) resizeNote(note, dimensions);
      }

      const moves = changes.getByType('position');
      if (moves.length === 0) return;
      const places = Object.fromEntries(
        moves.flatMap(({ id, position }): [string, Point][] => (position ? [[id, position]] : [])),
      );
      const isDragging = moves.some(({ dragging }) => dragging);
      if (!isDragging) {
        pace.end();
        setDragged(AT_REST);
        move(places, { intoLink: useCanvas.getState().spliceLink });
      } else if (isLarge) pace.move(places);
      else setDragged({ places });
      offerSplice(isDragging ? linkUnder(places) : undefined);
    },
    [isLarge, pace],
  );
  return [dragged, onNodesChange];
}

/** The link that a single unlinked node lies on. */
function linkUnder(places: Places): string | undefined {
  const [[node, at] = [], ...others] = Object.entries(places);
  const job = activeJob()?.job;
  if (job === undefined || node === undefined || at === undefined || others.length > 0) return undefined;
  const now = canSplice(job, useStudio.getState().components, node) ? drawn() : undefined;
  const height = now?.shapes[node]?.height ?? 0;
  return linkThrough(now?.wires ?? [], { ...at, x: at.x + NODE_WIDTH / 4, width: NODE_WIDTH / 2, height })?.id;
}

export function withDrag(nodes: FlowNode[], dragged: Dragged): FlowNode[] {
  if (dragged === AT_REST) return nodes;
  const { places, resized } = dragged;
  return nodes.map((node) => {
    if (node.id === resized?.id) return { ...node, ...resized, measured: resized };
    return Object.hasOwn(places, node.id) ? { ...node, position: places[node.id] ?? node.position } : node;
  });
}
