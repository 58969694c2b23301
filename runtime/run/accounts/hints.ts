import type { RunNote } from '../../../model/run-event.ts';
import { skewOf } from '../../../model/values/skew.ts';
import type { LinkAccount } from './account.ts';

const KEYED_METHODS = ['hash', 'modulus', 'range'];

const LARGE_ENTIRE_ROWS = 100_000;

/** The hints that only row counts can give. */
export function hintFrom({ link, method = '', lanes }: LinkAccount): RunNote | undefined {
  const counts = lanes.map(({ count }) => count);
  const most = Math.max(...counts);
  if (counts.length === 1) return undefined;
  if (method === 'entire' && most >= LARGE_ENTIRE_ROWS) {
    const message = `\`${link}\` copies ${most} rows to each of ${counts.length} partitions. Hash both sides on their keys, and each partition gets only its share.`;
    return { code: 'large-entire', link, message };
  }
  const skew = KEYED_METHODS.includes(method) ? skewOf(counts) : undefined;
  if (skew === undefined) return undefined;
  const share = `${Math.round(100 * skew.share)}% of its rows in partition ${skew.fullest}`;
  return {
    code: 'skew',
    link,
    message: `\`${link}\` puts ${share}, so the others wait for it. Partition on a key with more, and more even, values.`,
  };
}
