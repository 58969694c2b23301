import { NOTHING, type OpenJob } from '../state/open-job.ts';
import { updateActiveJob } from '../state/store.ts';

const MAP_SETTINGS: readonly unknown[] = ['filter', 'lookups', 'vars', 'outputs', 'keepUnmatched', 'onError'];

export function hasMapEditor({ job }: OpenJob, node: string): boolean {
  return job?.nodes[node]?.component === 'map';
}

/** The map that the editor shows in place of the canvas, if it still exists. Seeking one of its settings opens it. */
export function mapInEditor(open: OpenJob): string | undefined {
  const { sought, view, editedMap } = open;
  const isSetting = view === 'canvas' && sought?.link === undefined && MAP_SETTINGS.includes(sought?.path?.[0]);
  const node = sought === undefined ? editedMap : isSetting ? sought.node : undefined;
  return node !== undefined && hasMapEditor(open, node) ? node : undefined;
}

export function openMapEditor(node: string): void {
  updateActiveJob(() => ({ editedMap: node, sought: undefined, selection: { ...NOTHING, nodes: [node] } }));
}

export function closeMapEditor(): void {
  updateActiveJob(() => ({ editedMap: undefined, sought: undefined, gesture: undefined }));
}
