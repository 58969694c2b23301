// What one must know to read the lanes aright.

import { parseEndpoint } from '../../model/job.ts';
import type { LaneView, TracedJob } from '../../model/lanes/lane-view.ts';
import { bodiesOf } from '../canvas/bodies.ts';

/** Names are in backticks. */
export function remarksOn(traced: TracedJob, view: LaneView): string[] {
  const link = view.tracks[0]?.link ?? '';
  const loop = loopAround(traced, { link });
  const isDirect = traced.outline.links[link]?.placing?.route.kind === 'direct';
  return [
    isDirect && traced.result.partitions > 1 && 'The nodes at both ends are sequential.',
    loop !== undefined && `These are the rows of all passes of \`${loop}\` together.`,
    loop !== undefined &&
      (view.stranding?.total ?? 0) > 0 &&
      'Rows of different passes never meet in a run, but are counted and marked here as if they could.',
  ].filter((remark) => remark !== false);
}

export function whyNoRows(traced: TracedJob, at: { node?: string; link?: string }): string {
  const loop = loopAround(traced, at);
  const cause =
    loop === undefined ? '' : ` This runs only in a pass of \`${loop}\`, which makes one for each of its rows.`;
  return `No rows came here.${cause} Select another link or node.`;
}

/** The innermost. */
function loopAround({ job, outline }: TracedJob, { node, link }: { node?: string; link?: string }): string | undefined {
  const inside = link === undefined ? (node ?? '') : parseEndpoint(job.links?.[link]?.to ?? '').node;
  return bodiesOf(outline, job.triggers ?? []).find(
    ({ owner, subjobs }) => job.nodes[owner]?.component === 'for-each' && subjobs.flat().includes(inside),
  )?.owner;
}
