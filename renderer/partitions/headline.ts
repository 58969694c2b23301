// What a view of the lanes comes to, in words.

import { isCut } from '../../model/lanes/job-lanes.ts';
import { laneCounts, type LaneView } from '../../model/lanes/lane-view.ts';
import { counted } from '../../model/values/counted.ts';
import type { Skew } from '../../model/values/skew.ts';

export interface Headline {
  readonly title: string;
  readonly detail?: string;
}

/** What becomes of rows that lie apart, where it is not simply that they are missing. */
const CONSEQUENCES: Partial<Record<string, string>> = {
  'change-capture': 'They come out as a deletion (2) and an insert (1).',
  dedupe: 'Each partition keeps one.',
  aggregate: 'Each part gives a row.',
};

export function headlineOf(view: LaneView, hasFailed: boolean): Headline {
  // A partner may be missing only because the run stopped before it came.
  if (hasFailed) return { title: spreadLine(view) };
  const { node = '', component = '', tracks, stranding, hasComputedKey } = view;
  if (stranding === undefined || stranding.total === 0) {
    const detail = hasComputedKey ? 'A lookup’s key is computed, so partners cannot be marked.' : undefined;
    return { title: spreadLine(view), detail };
  }
  const { of, total, broken } = stranding;
  const isPartial = tracks.some(({ isOutput, lanes }) => !isOutput && isCut(lanes));
  const all = counted(total, of === 'pairs' ? 'pair' : 'group');
  if (broken === 0) {
    if (isPartial) return { title: spreadLine(view), detail: `No ${of} lie apart among the rows shown.` };
    const fate = of === 'pairs' ? 'meets' : 'lies in one partition';
    return { title: `Every ${of === 'pairs' ? 'pair' : 'group'} ${fate} at \`${node}\`.`, detail: `${all} in all.` };
  }
  const some = `${broken.toLocaleString('en')} of ${all}${isPartial ? ' among the rows shown' : ''} ${broken === 1 ? 'is' : 'are'}`;
  const [fate, others] = of === 'pairs' ? ['lost', 'a partner'] : ['split', 'more of their group'];
  const detail = `Marked rows have ${others} in another partition. ${CONSEQUENCES[component] ?? ''}`.trim();
  return { title: `${some} ${fate} at \`${node}\`.`, detail };
}

function spreadLine(view: LaneView): string {
  const counts = laneCounts(view);
  const rows = counted(
    counts.reduce((sum, count) => sum + count, 0),
    'row',
  );
  const subject = view.node === undefined ? `\`${view.tracks[0]?.link ?? ''}\` carries` : `\`${view.node}\` takes`;
  const copied = view.tracks.filter(({ copies }) => copies).map(({ link }) => `\`${link}\``);
  const twice = counts.length > 1 && copied.length > 0 ? `, counting ${copied.join(' and ')} once in each` : '';
  return `${subject} ${rows} in ${counted(counts.length, 'partition')}${twice}.`;
}

export function skewLine({ fullest, share, factor, idle }: Skew): string {
  const idling = idle === 0 ? '' : ` ${counted(idle, 'partition')} ${idle === 1 ? 'gets' : 'get'} none.`;
  return `Partition ${fullest} has ${Math.round(100 * share)}% of the rows, ${factor.toFixed(1)} times an even share.${idling}`;
}
