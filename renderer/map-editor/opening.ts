import { updateActiveJob } from '../state/store.ts';
import { NOTHING, type OpenJob } from '../state/open-job.ts';

export function hasMapEditor({ job }: OpenJob, node: string): boolean {
  return job?.nodes[node]?.component === 'map';
}

/** The map that the editor shows in place of the canvas, if it still exists. */
export function mapInEditor(open: OpenJob): string | undefined {
  return open.editedMap !== undefined && hasMapEditor(open, open.editedMap) ? open.editedMap : undefined;
}

export function openMapEditor(node: string): void {
  updateActiveJob(() => ({ editedMap: node, selection: { ...NOTHING, nodes: [node] } }));
}
