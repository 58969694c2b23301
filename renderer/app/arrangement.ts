// How large the panels are until the user resizes them. Numbers are pixels.

import { useSyncExternalStore } from 'react';

export interface Arrangement {
  /** Sets its remembered sizes apart. */
  readonly prefix: string;
  readonly side: { readonly least: number; readonly usual: number; readonly most: number };
  readonly inspector: number;
  readonly bottom: `${number}%`;
}

export const INSPECTOR = { least: 300, wide: 640 };

const narrowWindow = matchMedia('(width < 1250px)');

function watchWidth(onChange: () => void): () => void {
  narrowWindow.addEventListener('change', onChange);
  return () => narrowWindow.removeEventListener('change', onChange);
}

/** A lesson has its guide beside the job, and needs more height for the partitions. */
export function useArrangement(kind: 'project' | 'lesson'): Arrangement {
  const isNarrow = useSyncExternalStore(watchWidth, () => narrowWindow.matches);
  if (kind === 'lesson') {
    const side = { least: 260, usual: isNarrow ? 264 : 330, most: 520 };
    return { prefix: 'lesson-', side, inspector: isNarrow ? 336 : 350, bottom: '50%' };
  }
  const side = { least: 180, usual: isNarrow ? 196 : 228, most: 420 };
  return { prefix: '', side, inspector: isNarrow ? 340 : 380, bottom: isNarrow ? '40%' : '34%' };
}
