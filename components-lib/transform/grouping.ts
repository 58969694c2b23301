// What the nodes that work on groups of rows share.

import { z } from 'zod';
import type { InputCode } from '../emitter.ts';

export const groupingMethod = z.enum(['hash', 'sorted']).default('hash').meta({
  title: 'Method',
  description:
    'hash takes rows in any order, and spills if its keys outgrow the memory. sorted needs its input sorted on the keys.',
});

/** How a sorted node's input is ordered, as the runtime takes it. */
export function sortedInput({ link, order, trusted }: InputCode) {
  return { link, order, trusted: trusted || undefined };
}
