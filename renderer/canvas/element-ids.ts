// React Flow knows nodes and edges by id. A node's or a link's is its name, which is an identifier and so has no `#`.

import type { Selection } from '../state/open-job.ts';

/** Only the canvas selects notes, and whatever else changes the selection leaves them out. */
export interface CanvasSelection extends Selection {
  /** Indexes into the job's `notes`. */
  readonly notes?: readonly number[];
}

export interface Ids {
  readonly nodes: readonly string[];
  readonly edges: readonly string[];
}

export const TRIGGER_HANDLE = '#trigger';

export const triggerId = (index: number) => `#${index}`;
export const noteId = (index: number) => `#note${index}`;

export function triggerIndexOf(edge: string): number | undefined {
  return edge.startsWith('#') ? Number(edge.slice('#'.length)) : undefined;
}

export function noteIndexOf(node: string): number | undefined {
  return node.startsWith('#note') ? Number(node.slice('#note'.length)) : undefined;
}

export function selectedIds({ nodes, links, triggers, notes = [] }: CanvasSelection): Ids {
  return { nodes: [...nodes, ...notes.map(noteId)], edges: [...links, ...triggers.map(triggerId)] };
}

export function selectionOf({ nodes, edges }: Ids): Required<CanvasSelection> {
  return {
    nodes: nodes.filter((id) => noteIndexOf(id) === undefined),
    links: edges.filter((id) => triggerIndexOf(id) === undefined),
    triggers: edges.flatMap((id) => triggerIndexOf(id) ?? []),
    notes: nodes.flatMap((id) => noteIndexOf(id) ?? []),
  };
}
