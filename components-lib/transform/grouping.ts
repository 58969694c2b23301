// What the nodes that work on groups of rows share.

import { z } from 'zod';
import { columnOf, sortKeys } from '../../model/setting-schemas.ts';
import type { InputCode } from '../emitter.ts';

export const groupingMethod = z
  .enum(['hash', 'sorted'])
  .default('hash')
  .meta({
    title: 'Method',
    description:
      'hash takes rows in any order, and spills if its keys outgrow the memory. sorted needs its input sorted on the keys.',
    more: 'Method',
    when: { keys: 'set' },
  });

/** Sort keys of the input, of which there may be none. */
export const optionalOrder = z.array(sortKeys(columnOf('in')).element).default([]);

/** How a sorted node's input is ordered, as the runtime takes it. */
export function sortedInput({ link, order, trusted }: InputCode) {
  return { link, order, trusted: trusted || undefined };
}
